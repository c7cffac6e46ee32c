import type { VNode } from 'preact';

/** Strokes on a grid of 24. */
const PATHS = {
  blitz: 'M13 2 5 14h6l-1 8 9-13h-6z',
  guard: 'M12 3 4 6v6c0 5 4 8 8 9 4-1 8-4 8-9V6z',
  smokescreen: 'M7 18a4 4 0 0 1-1-8 6 6 0 0 1 11-1 4.5 4.5 0 0 1 0 9z',
  ambush: 'M12 2v6m0 8v6M2 12h6m8 0h6M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14',
  fury: 'm5 5 7 7-7 7m8-14 7 7-7 7',
  shock: 'm12 2 2 7 7-3-4 6 5 4-7 0-3 6-2-6-8 1 5-5-4-6 7 2z',
  mobilize: 'm5 12 7-7 7 7M5 20l7-7 7 7',
  alpine: 'M2 20 9 5l5 9 3-4 5 10z',
  heavyArmor: 'm12 2 9 5v10l-9 5-9-5V7zM8 12h8',
  covert: 'M2 9c5 8 15 8 20 0M12 15v5m-6-6.5L3.5 17M18 13.5l2.5 3.5',
  faceDown: 'M6 3h12v18H6zm6 5-3 4 3 4 3-4z',
  salvage: 'M20 12a8 8 0 1 1-3-6.2M20 3v5h-5',
  bond: 'M9 7a5 5 0 1 0 0 10A5 5 0 0 0 9 7m6 0a5 5 0 1 0 0 10 5 5 0 0 0 0-10',
  veteran: 'M7 2l5 8 5-8m-5 8a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11',
  pincer: 'M7 21C1 15 3 7 10 5M6 3l4 2-2 4m9 12c6-6 4-14-3-16m4-2-4 2 2 4',
  given: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 5v8m-4-4h8',
  delayed: 'M6 3h12M6 21h12M7 3c0 8 10 10 10 18M17 3c0 8-10 10-10 18',
  forbidden: 'M5 11h14v10H5zm3 0V7a4 4 0 0 1 8 0v4',
  allowed: 'M5 11h14v10H5zm3 0V7a4 4 0 0 1 7.7-1.5',
  counters: 'M4 7c0-4 16-4 16 0s-16 4-16 0v10c0 4 16 4 16 0V7M4 12c0 4 16 4 16 0',
  guarded: 'M12 3 4 6v6c0 5 4 8 8 9 4-1 8-4 8-9V6zm-3 9 2 2 4-4',
  pinned: 'M8 3h8m-6 0v6l-4 6h12l-4-6V3m-2 12v7',
  suppressed: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M6 6l12 12',
  ability: 'm12 3 2.5 6.5L21 12l-6.5 2.5L12 21l-2.5-6.5L3 12l6.5-2.5z',
  deck: 'M8 3h11v15H8zM5 7v14h11',
  hint: 'M9 18h6m-5 3h4M12 3a6 6 0 0 0-3 11v1h6v-1a6 6 0 0 0-3-11',
  damaged: 'M12 3 4 6v6c0 5 4 8 8 9 4-1 8-4 8-9V6zm-3 9h6',
  library: 'M3 12a9 9 0 1 0 3-6.7M3 3v5h5m4-1v5l3 3',
  log: 'M4 6h16M4 12h16M4 18h10',
  help: 'M8 9a4 4 0 1 1 6 3.5c-1.5.8-2 1.5-2 3m0 4v.1',
  add: 'M12 5v14M5 12h14',
  remove: 'M5 12h14',
  close: 'm6 6 12 12M18 6 6 18',
  fast: 'm3 6 8 6-8 6zm10 0 8 6-8 6z',
  first: 'M6 5v14M19 5l-9 7 9 7z',
  back: 'm15 5-7 7 7 7',
  forward: 'm9 5 7 7-7 7',
  last: 'M18 5v14M5 5l9 7-9 7z',
  play: 'm7 4 13 8-13 8z',
  pause: 'M8 5v14m8-14v14',
  eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0m10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6',
  flag: 'M5 22V3m0 1h14l-3 5 3 5H5',
  save: 'M12 3v12m-5-5 5 5 5-5M4 20h16',
  swap: 'M4 8h15l-4-4m5 12H5l4 4',
  won: 'M7 3h10v6a5 5 0 0 1-10 0zm0 2H3c0 4 2 6 5 6m9-6h4c0 4-2 6-5 6m-4 3v6m-4 1h8',
  lost: 'M12 3 4 6v6c0 5 4 8 8 9 4-1 8-4 8-9V6zm0 0-2 6 4 3-3 4 1 5',
  drawn: 'M12 3v18m-4 0h8M5 6h14M5 6l-3 8h6zm14 0-3 8h6z',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

const SHARED_ICONS: Readonly<Record<string, IconName>> = { known: 'eye', salvaged: 'salvage' };

/** Heavy Armor has one icon for its three levels, and a plug-in's keyword has the ability's. */
export function traitIcon(id: string): IconName {
  const family = Object.hasOwn(SHARED_ICONS, id) ? SHARED_ICONS[id] : id.replace(/\d$/, '');
  return Object.hasOwn(PATHS, family) ? (family as IconName) : 'ability';
}
