import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Menu } from '../protocol/messages.js';
import type { NewGameSetup } from '../protocol/requests.js';
import type { Choice } from '../protocol/scenes.js';
import { DeckBuilder } from './builder/builder.js';
import { useBuilderWords } from './builder/words.js';
import { Dialog } from './controls.js';
import { Icon } from './icons.js';
import type { State, Store } from './store.js';
import { useWords } from './words.js';

interface NewGameProps {
  store: Store;
  menu: Menu;
  live: NonNullable<State['live']>;
  close(): void;
}

export function NewGame({ store, menu, live, close }: NewGameProps): VNode {
  const words = useWords();
  const [chosen, setChosen] = useState<Partial<Record<keyof NewGameSetup, string>>>({
    game: live.status.tower ? 'tower' : live.scene.game,
  });
  const [isBuilding, setBuilding] = useState(false);
  const builderWords = useBuilderWords();
  const start = (change?: Partial<NewGameSetup>): void =>
    store.startGame({ ...(chosen as NewGameSetup), ...change });
  if (isBuilding) {
    const play = (): void => start({ game: 'kards', ownDeck: 'built' });
    return <DeckBuilder store={store} decks={menu.decks} play={play} close={close} />;
  }
  const games = Object.entries(words.games).map(([value, label]) => ({ value, label }));

  function field(name: keyof NewGameSetup, legend: string, choices: readonly Choice[]): VNode {
    const offered = name === 'game' ? choices : [{ value: undefined, label: words.unchanged }, ...choices];
    return (
      <fieldset key={name}>
        <legend>{legend}</legend>
        {offered.map(({ value, label }) => (
          <label key={label}>
            <input
              type="radio"
              name={name}
              checked={chosen[name] === value}
              onChange={() => setChosen({ ...chosen, [name]: value })}
            />
            {label}
          </label>
        ))}
        {name === 'ownDeck' && (
          <button type="button" class="button build" onClick={() => setBuilding(true)}>
            <Icon name="deck" />
            {builderWords.open}
          </button>
        )}
      </fieldset>
    );
  }

  return (
    <Dialog title={words.newGame} close={close}>
      <form method="dialog" onSubmit={() => start()}>
        {field('game', words.game, games)}
        {field('level', words.level, menu.levels)}
        {chosen.game === 'kards' && field('ownDeck', words.ownDeck, menu.decks)}
        {chosen.game === 'kards' && field('enemyDeck', words.enemyDeck, menu.decks)}
        {chosen.game === 'boss' && field('floor', words.floor, menu.floors)}
        <footer>
          <p class="quiet">{live.scene.ending === null && words.leavesGame}</p>
          <button class="button primary">{words.start}</button>
        </footer>
      </form>
    </Dialog>
  );
}
