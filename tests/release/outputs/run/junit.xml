<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="puzzle-batch" time="0.117">
  <testsuite name="puzzles" tests="21" failures="0" errors="0" skipped="1" time="0.117">
    <testcase classname="puzzles" name="crosswords/animals.dict" time="0.000"><skipped message="no puzzle format claims this file">no puzzle format claims this file</skipped></testcase>
    <testcase classname="puzzles" name="crosswords/dictionary.yaml" time="0.025"/>
    <testcase classname="puzzles" name="crosswords/first.txt" time="0.002"/>
    <testcase classname="puzzles" name="crosswords/fold.yaml" time="0.002"/>
    <testcase classname="puzzles" name="crosswords/given-letters.yaml" time="0.002"/>
    <testcase classname="puzzles" name="crosswords/newspaper-15x15.txt" time="0.004"/>
    <testcase classname="puzzles" name="crosswords/numbers.json" time="0.002"/>
    <testcase classname="puzzles" name="crosswords/русский.txt" time="0.001"/>
    <testcase classname="puzzles" name="failing/malformed/misspelt-key.json" time="0.005"/>
    <testcase classname="puzzles" name="failing/malformed/row-as-comment.yaml" time="0.001"/>
    <testcase classname="puzzles" name="failing/malformed/two-mistakes.txt" time="0.001"/>
    <testcase classname="puzzles" name="failing/rejected/false-claim.yaml" time="0.021"/>
    <testcase classname="puzzles" name="failing/rejected/two-solutions.json" time="0.016"/>
    <testcase classname="puzzles" name="failing/unsolvable/mistyped-word.txt" time="0.003"/>
    <testcase classname="puzzles" name="failing/unsolvable/needs-guess.yaml" time="0.007"/>
    <testcase classname="puzzles" name="failing/unsolvable/too-few-words.txt" time="0.003"/>
    <testcase classname="puzzles" name="minesweeper/assignment.yaml" time="0.016"/>
    <testcase classname="puzzles" name="minesweeper/lost.json" time="0.002"/>
    <testcase classname="puzzles" name="minesweeper/other-program.yaml" time="0.001"/>
    <testcase classname="puzzles" name="minesweeper/seeded.yaml" time="0.002"/>
    <testcase classname="puzzles" name="minesweeper/won.yaml" time="0.001"/>
  </testsuite>
</testsuites>
