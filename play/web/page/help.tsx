import type { VNode } from 'preact';
import type { Scene } from '../protocol/messages.js';
import { Dialog } from './controls.js';
import { HELP_WORDS } from './help-words.js';
import { Stat } from './kards/card.js';
import { useWords } from './words.js';

/** The numbers of the card that the help explains. */
const EXAMPLE = { cost: 3, attack: 2, activationCost: 1, defense: 4 } as const;

interface HelpProps {
  scene: Scene;
  /** Starts the guided game, where one may be started. */
  guide: (() => void) | null;
  close(): void;
}

export function Help({ scene, guide, close }: HelpProps): VNode {
  const words = useWords();
  const help = HELP_WORDS[words.language];
  const sections = scene.game === 'kards' ? help.kards : help.boss(scene.copies);
  return (
    <Dialog title={words.help} class="help" close={close}>
      {guide && (
        <button class="button primary" onClick={() => (guide(), close())}>
          {words.guide.start}
        </button>
      )}
      {sections.map(([title, ...rules], index) => (
        <section key={title}>
          <h3>{title}</h3>
          <ul class="rules">
            {rules.map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
          {scene.game === 'kards' && index === 0 && (
            <ul class="numbers">
              {(Object.keys(EXAMPLE) as (keyof typeof EXAMPLE)[]).map((name) => (
                <li key={name}>
                  <Stat name={name} value={EXAMPLE[name]} />
                  {help.numbers[name]}
                </li>
              ))}
            </ul>
          )}
        </section>
      ))}
      <p class="quiet">{help.keys[scene.game]}</p>
    </Dialog>
  );
}
