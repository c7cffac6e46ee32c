import { render } from 'preact';
import { App } from './app.js';
import { pressKey } from './keys.js';
import { Store } from './store.js';

const store: Store = new Store(draw);

function draw(): void {
  document.documentElement.lang = store.state.language;
  render(<App store={store} />, document.getElementById('app')!);
}

addEventListener('keydown', pressKey);
draw();
