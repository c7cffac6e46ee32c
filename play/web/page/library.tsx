import type { VNode } from 'preact';
import type { LibraryEntry, Listing } from '../protocol/messages.js';
import { Dialog } from './controls.js';
import { ReplayLink } from './panels.js';
import type { Store } from './store.js';
import { useWords } from './words.js';

interface LibraryProps {
  store: Store;
  /** Null while it is on its way. */
  listing: Listing | null;
  close(): void;
}

/** The saved games and the replays that the server can go back to. */
export function Library({ store, listing, close }: LibraryProps): VNode {
  const words = useWords();

  /** A replay may be unfinished too, and its number is not that of a saved game. */
  function row(entry: LibraryEntry, isSave: boolean): VNode {
    const { game, kind, seat, sides, opponent, progress, length, result, time } = entry;
    const when = new Date(time).toLocaleString(words.language, { dateStyle: 'medium', timeStyle: 'short' });
    const open = (): void => {
      if (isSave) store.resume(game);
      else store.seek({ game, index: length, seat, showsAll: true });
      close();
    };
    return (
      <li key={game}>
        <div>
          <b>{words.library.matchup(words.games[kind], sides)}</b>
          <small class="quiet">
            {[result ? words.results[result] : progress, opponent, when].filter(Boolean).join(' · ')}
          </small>
        </div>
        {!isSave && <ReplayLink game={game} isBrief />}
        <button class="button" onClick={open}>
          {isSave ? words.library.resume : words.library.review}
        </button>
      </li>
    );
  }

  const section = (name: keyof Listing, entries: readonly LibraryEntry[]): VNode => (
    <section class={`library ${name}`}>
      <h3>{words.library[name]}</h3>
      {entries.length === 0 && <p class="quiet">{words.library.none}</p>}
      <ul>{entries.map((entry) => row(entry, name === 'saves'))}</ul>
    </section>
  );

  return (
    <Dialog title={words.library.title} close={close}>
      {listing === null && <p class="quiet">{words.library.loading}</p>}
      {listing && store.state.menu && section('saves', listing.saves)}
      {listing && section('replays', listing.replays)}
    </Dialog>
  );
}
