import { render } from 'preact';
import { App } from './app.js';
import { pressKey } from './keys.js';
import { ignoreDoublePresses } from './presses.js';
import { Store } from './store.js';
import { WORDS } from './words.js';

const store: Store = new Store(draw);

function title(): string {
  const { language, live, review } = store.state;
  const words = WORDS[language];
  const scene = (review ?? live)?.scene;
  const name = scene ? words.games[scene.game] : 'kards-gym';
  return live?.scene.legal.length ? words.yourTurn(name) : name;
}

function draw(): void {
  document.documentElement.lang = store.state.language;
  document.title = title();
  render(<App store={store} />, document.getElementById('app')!);
}

ignoreDoublePresses();
addEventListener('keydown', pressKey);
draw();
