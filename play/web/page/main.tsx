import { render } from 'preact';
import { App } from './app.js';
import { pressKey } from './keys.js';
import { Session } from './session.js';

const session: Session = new Session(draw);

function draw(): void {
  document.documentElement.lang = session.state.language;
  render(<App session={session} />, document.getElementById('app')!);
}

addEventListener('keydown', pressKey);
draw();
