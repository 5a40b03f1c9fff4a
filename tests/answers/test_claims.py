import pytest

from batch import Answer
from tests.hooks import answer_of

CLAIMS = """
impossible
IMPOSSIBLE!
Imposible
NO
No.
Нет
NO_SOLUTION
NoSolution
No solution found.
There are no valid solutions
This puzzle doesn't have a solution
A solution does not exist
Solution not found
Not found
Не получилось :(
Увы, не вышло.
Solutions found: 0
Found 0 solutions
The crossword cannot be filled
Can't solve it
I couldn’t make a crossword out of these words :(
Failed to place all words
Sorry, it is impossible
It is not possible with these words
The grid is unsolvable
unsolvable week1/more-memory.txt
Not enough words
Error: no solution
=== NO SOLUTION ===
Case #1: IMPOSSIBLE
Невозможно
не возможно
Так нельзя
Решения нет
Решений не существует
Решение не найдено
Увы, кроссворд не сходится
Нажмите Enter, чтобы начатьN: Слова через пробел: Увы, кроссворд не сходится
Из этих слов кроссворд не получится
Решение для данного шаблона отсутствует
Нет ни одного решения
Задача не имеет решения
Количество решений: 0
Кроссворд невозможен.
Кросворд составить нельзя
Кроссворд не может быть составлен
Кроссворд не решён
Кроссворд не составлен
Не удалось составить кроссворд из указанных слов!
Не удаётся заполнить сетку
Не удалось найти решение
Не получилось разместить слова
К большому сожалению, из этих слов кроссворд собрать не получится
Ошибка: невозможно заполнить кроссворд
Недостаточно слов для заполнения
Решения нет. Результат записан в файл output.txt
Решение не найдено. Попробуйте другой набор слов.
Reshenie ne naydeno
Nevozmozhno sostavit krossvord
Введите имя файла: Решение не найдено
Введите имя файла: NO
Введите слово 3: Введите слово 4: Нет
Введите словаНевозможно
Enter the size: Enter the words: impossible
Enter the words: Cannot fill the grid
Enter the size of the grid to fill impossible
1 - keyboard or 2 - file? impossible
>>> NO
Ответ: нет
Result: NO
Solution: None
No solution, try other words
No solution found after trying all combinations
Решения нет, попробуйте другие слова
Невозможно составить кроссворд, проверьте слова или сетку
Невозможно создать из этих слов
The program could not build a proper crossword from the given words
Cannot fill in the crossword puzzle completely
Unable to complete the given grid
The given crossword can't be completed with these words
It cannot be done
Cannot build
Impossible to fill
Could not fit all of the words into the grid
Алгоритм не смог построить корректный кроссворд
Невозможно полностью заполнить данную сетку этими словами
Данный кроссворд невозможно заполнить заданными словами
Заполнить кроссворд невозможно
Составить невозможно
Невозможно составить
Из данных слов невозможно составить кроссворд
Не удалось разместить все слова
Введите слово: нет
Unsolvable
There is no way to fill the grid
No solution could be found
No, it isn't possible
Task 2 has no solution
[ERROR] No solution
No solution.Press Enter
No solution: no word of length 4
Number of words: NO
У этого кроссворда нет решения
Решение найти не удалось
Невозможно разгадать кроссворд
Решения нет, так как нет слова из 5 букв
"""
# A person might take these for claims. Each has words that the rule does not know, and they could mean anything.
DOUBTFUL = """
No solution found, steps: 15
Cannot solve the crossword: the words are too long
I think there is no solution
Кроссворд не разгадать
Невозможно решить: сначала введите данные
"""
NO_CLAIMS = """
not impossible
or else impossible
Is it impossible?
The program prints "impossible" if there is no solution
Если решения нет, программа сообщит об этом
No more solutions
No other solution exists
Других решений нет
Больше решений не найдено
Solutions found: 10
Found 10 solutions
input.txt: not found
Grid size is impossible
Невозможный размер поля
Не получилось?
Cannot place word "cat"
Could not place cat in the grid
Не удалось разместить слово кот
Не удалось разместить слова: кот, кит
No solution in this branch, backtracking
Ошибка: невозможно открыть файл
Не удалось создать файл
Невозможно прочитать шаблон
Невозможно отобразить кроссворд
Невозможно преобразовать строку в число
Ввод невозможен
Файл input.txt не найден. Невозможно составить кроссворд
Некорректный ввод: невозможно
Нельзя делить на ноль
Размер нельзя делать отрицательным
Cannot open the crossword
It is impossible to print the grid
Invalid input: impossible
Impossible value
No such file or directory
Segmentation fault: impossible
ValueError: no solution
Exception in thread "main" java.lang.IllegalStateException: impossible
  what():  no solution
No solution found within the time limit
Continue? no
Unique: no
Unused words: no
Лишние слова: нет
Ошибки: нет
2 - No
No errors
None
-1
Решение найдено
Кроссворд составлен
Failed placements: 3
Words that could not be placed: 0
Unsolved slots: 0
Unsolvable: false
Не удалось разместить слов: 0
Second solution: None
Cannot create array
Could not build index
Could not build index for the crossword
Could not build the index of words
The index could not be built
Cannot create crossword object
Failed to generate random numbers
Unable to fill the buffer
Не удалось построить индекс
Не удалось создать объект кроссворда
Индекс построить не удалось
Sudoku is impossible
Не удалось создать окно
Wrong input: cannot build grid
main.c:3: warning: impossible
"""
TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 9\n    fail("no solution")\nOops: impossible\n'


@pytest.mark.parametrize("line", CLAIMS.strip().split("\n"))
def test_a_line_that_denies_a_solution_is_a_claim(line):
    assert answer_of(f"Welcome\n{line}\nPress Enter\n").says_impossible


@pytest.mark.parametrize("line", NO_CLAIMS.strip().split("\n"))
def test_a_line_about_anything_else_is_no_claim(line):
    assert not answer_of(line).says_impossible


@pytest.mark.parametrize("line", DOUBTFUL.strip().split("\n"))
def test_a_doubtful_line_is_no_claim_until_the_teacher_lists_it(line):
    assert not answer_of(line).says_impossible
    assert answer_of(line, [line]).says_impossible


@pytest.mark.parametrize("phrase", ["unsolvable", "Impossible", "no_solution", "Нет решения"])
def test_a_phrase_that_names_a_value_is_no_claim(phrase):
    forms = ["{} = False", "{}=0", "{} count: 0", "{}: no", "{} false", "{} = []", "{}: []", "{}? no", "{}.count = 0"]
    forms += ["is {}?", "check_{}", '"{}": false,', "print('{}')", "{} -> False", "{} cases so far", "{} (0)"]
    assert [form for form in forms if answer_of(form.format(phrase)).says_impossible] == []


@pytest.mark.parametrize("name", ["task 1.txt", "task1", "a=b.txt (as expected)"])
def test_the_products_own_report_is_a_claim_whatever_the_file_is_called(name):
    assert answer_of(f"unsolvable {name}\n\nerror[no-fill]: these slots clash\n").says_impossible


@pytest.mark.parametrize("line", ["No safe moves", "The game cannot be won", "Безопасных ходов нет"])
def test_a_kind_gives_its_own_nouns(line):
    assert answer_of(line, kind="minesweeper").says_impossible


@pytest.mark.parametrize("line", ["Sudoku is impossible", "Cannot complete the sudoku", "Судоку заполнить нельзя"])
def test_a_noun_makes_a_claim_only_for_its_kind(line):
    assert Answer(text=line, value=None, nouns=("sudoku", "судоку")).says_impossible
    assert not Answer(text=line, value=None).says_impossible


@pytest.mark.parametrize("line", ["impossible", "No solution", "The puzzle cannot be completed", "Решения нет"])
def test_a_kind_needs_no_nouns(line):
    assert Answer(text=line, value=None).says_impossible


@pytest.mark.parametrize("text", [TRACEBACK, TRACEBACK.partition("\n")[2], "Size: " + TRACEBACK])
def test_nothing_in_a_traceback_is_a_claim(text):
    assert not answer_of(text).says_impossible


@pytest.mark.parametrize("text", ["impossible\n" + TRACEBACK, TRACEBACK + "impossible\n"])
def test_a_traceback_takes_nothing_from_a_claim_beside_it(text):
    assert answer_of(text).says_impossible


@pytest.mark.parametrize("line", ["-1", "  -1 ", "Enter the words: -1", "ERROR:  Stuck"])
def test_the_teachers_lines_are_claims(line):
    assert answer_of(line, ["-1", "Error: stuck"]).says_impossible


@pytest.mark.parametrize("line", ["-10", "3 -1", "Depth: -1", "stuck"])
def test_the_teachers_lines_count_only_whole(line):
    assert not answer_of(line, ["-1", "Error: stuck"]).says_impossible


@pytest.mark.parametrize("text", ["impossible\n" + "Again?\n" * 50_000, "step\n" * 50_000 + "impossible\n"], ids=len)
def test_a_claim_is_found_at_either_end_of_a_long_output(text):
    assert answer_of(text).says_impossible


def test_lines_keep_their_blanks():
    assert [line.data for line in answer_of(" a \n\nb\n").lines("grid")] == [" a ", "", "b"]


@pytest.mark.parametrize(("count", "kept"), [(20_001, 20_001), (40_000, 40_000), (40_001, 40_000), (50_000, 40_000)])
def test_a_long_answer_loses_only_its_middle(count, kept):
    numbers = [int(line.data) for line in answer_of("".join(f"{n}\n" for n in range(count))).lines("grid")]
    assert numbers == [*range(20_000), *range(count - kept + 20_000, count)]


@pytest.mark.parametrize(
    "crash",
    [
        "thread 'main' panicked at src/main.rs:2:5:\nimpossible\nnote: run with `RUST_BACKTRACE=1`",
        "    throw new Error('impossible');\n    ^\n\nError: impossible\n    at Object.<anonymous> (main.js:3:1)",
    ],
)
def test_the_message_of_a_crash_is_no_claim_in_any_language(crash):
    assert not answer_of(crash).says_impossible
