node-questions:
  passes: all
  files:
    index.js: |
      const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });
      const ask = text => new Promise(done => rl.question(text, done));
      @solve.js
      (async () => {
        const n = +await ask('N: '), g = [], words = [];
        for (let i = 0; i < n; i++) g.push([...await ask('Row: ')]);
        for (let w; (w = await ask('Word (empty to finish): '));) words.push(w);
        const found = solve(g, words);
        if (found) console.table(found); else console.log('There is no way to fill the grid');
        rl.close();
      })();

browser-prompt:
  passes: all
  files:
    index.html: <script src="script.js"></script>
    script.js: |
      @solve.js
      let n = Number(prompt('Введите N')), g = [], words = [];
      for (let i = 0; i < n; i++) g.push(prompt('Строка').split(''));
      let m = Number(prompt('Количество слов'));
      for (let i = 0; i < m; i++) words.push(prompt('Слово'));
      let found = solve(g, words);
      alert(found ? found.map(r => r.join('')).join('\n') : 'Невозможно');
