// Pictures drawn from a card's type and id, so that a card of anyone's design has one.
import type { VNode } from 'preact';
import { hashText } from '../../../../env/core/random.js';
import type { Nation } from '../../../../env/kards/cards/definition.js';
import type { Picture } from '../../protocol/scenes.js';

type Subject = Picture | 'hq';

const soldier = (transform: string): VNode => (
  <g transform={transform}>
    <path d="M-5-32a6.5 6.5 0 0 1 13 0l2 1.5H-7z" />
    <circle cx="2" cy="-29" r="4" />
    <rect x="-10" y="-26" width="7" height="11" rx="2" transform="rotate(12 -6 -20)" />
    <g fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round">
      <path d="M0-23-2-12" stroke-width="9" />
      <path d="m-2-12 8 6-1 10h3M-3-11l-3 9-7 5" stroke-width="4.5" />
      <path d="m1-22 5 6 7-4" stroke-width="3.2" />
      <path d="m-2-14 25-11" stroke-width="2" />
    </g>
  </g>
);

const fighter = (transform: string): VNode => (
  <g transform={transform}>
    <path d="M0-26c3 2 4 7 4 12l25 4c4 1 4 6 0 7L4 1 2 16l9 3c1 1 1 3-1 3l-9 1-1 3-1-3-9-1c-2 0-2-2-1-3l9-3-2-15-25-4c-4-1-4-6 0-7l25-4c0-5 1-10 4-12" />
    <ellipse class="glint" cy="-7" rx="1.8" ry="5" />
    <path class="trail" d="M-9-25H9M-22 2v34M22 2v34" />
  </g>
);

const bomber = (transform: string): VNode => (
  <g transform={transform}>
    <path d="M0-27c4 1 4 8 4 16l40 6c3 1 3 5 0 5L4 2 2 19l14 3v4l-15 1-1 2-1-2-15-1v-4l14-3-2-17-40-2c-3 0-3-4 0-5l40-6c0-8 0-15 4-16" />
    {[-26, -14, 14, 26].map((x) => (
      <g key={x}>
        <rect x={x - 2.5} y={Math.abs(x) / 6 - 19} width="5" height="14" rx="2.5" />
        <path class="trail" d={`M${x} 4v40`} />
      </g>
    ))}
    <ellipse class="glint" cy="-20" rx="1.8" ry="3" />
  </g>
);

const BURST = 'M-14 0-32-18l16 5-8-24 16 16 4-26 8 25 14-18-4 25 18-6L14 0z';

const burst = (transform: string): VNode => (
  <g transform={transform}>
    <path d={BURST} />
    <path class="plan" d={BURST} transform="scale(.72)" />
    <path class="flash" d={BURST} transform="scale(.45)" />
  </g>
);

const crate = (x: number, y: number): VNode => (
  <g transform={`translate(${x} ${y})`}>
    <rect width="22" height="21" rx="1" />
    <path class="trail" d="M3 3h16v15H3l16-15M3 3v15" />
  </g>
);

/** `roll` gives a whole number below its bound, always the same one for the same card. */
const SUBJECTS: Readonly<Record<Subject, (roll: (bound: number) => number) => VNode>> = {
  infantry: (roll) => (
    <>
      {soldier(`translate(${24 + roll(8)} 63) scale(.72)`)}
      {roll(3) > 0 && soldier(`translate(${88 + roll(7)} 63) scale(.62)`)}
      {soldier(`translate(${54 + roll(9)} 65) scale(1.2)`)}
    </>
  ),
  tank: (roll) => (
    <g transform={`rotate(${-roll(7)} 60 66)`}>
      <rect x="22" y="52" width="70" height="15" rx="7.5" />
      <path d={`M19 54l5-10h58l13 10zM40 45l${2 + roll(5)}-12h23l7 12zM50 34v-4h9v4z`} />
      <path
        d={`M68 37h${24 + roll(14)}v-1h5v5h-5v-1H68zM44 34l-4-17h.8l4.4 17z`}
        transform={`rotate(${-roll(5)} 66 39)`}
      />
      {[30, 41, 52, 63, 74, 84].map((x) => (
        <circle key={x} class="glint" cx={x} cy="60" r="3.4" />
      ))}
    </g>
  ),
  artillery: (roll) => (
    <>
      <g transform={`rotate(${-16 - roll(24)} 56 48)`}>
        <path d="M38 43h30v2.5h32V44h5v7h-5v-1.5H68V54H38z" />
        <path class="flash" d="m107 47 9-8-2 6 10 2-10 3 3 6z" />
      </g>
      <path d="M56 50 16 66l-3-4-2 7h10l38-12zM60 34l5-1 6 24-5 1z" />
      <circle cx="57" cy="58" r="11" />
      <circle class="glint" cx="57" cy="58" r="6.5" />
      <circle cx="57" cy="58" r="2.5" />
    </>
  ),
  fighter: (roll) => (
    <>
      {roll(3) > 0 && fighter(`translate(24 22) rotate(${40 + roll(35)}) scale(.36)`)}
      {fighter(`translate(66 37) rotate(${40 + roll(35)}) scale(.95)`)}
    </>
  ),
  bomber: (roll) => (
    <>
      {roll(2) > 0 && bomber(`translate(22 18) rotate(${12 + roll(22)}) scale(.28)`)}
      {bomber(`translate(62 38) rotate(${12 + roll(22)}) scale(.9)`)}
    </>
  ),
  order: (roll) => (
    <g transform={`rotate(${roll(17) - 8} 60 40)`}>
      <path class="map" d="m24 16 24-4 24 4 24-4v52l-24 4-24-4-24 4z" />
      <path d="M48 12v52m24-48v52" fill="none" stroke="currentColor" opacity=".2" />
      <path class="plan" d="M30 60c4-18 18-28 36-29l-1-7 17 11-15 13v-7c-14 0-25 6-30 20z" />
      <path
        d={`m${78 + roll(6)} ${48 + roll(7)} 8 8m0-8-8 8M33 26a5 5 0 1 0 0-.1`}
        fill="none"
        stroke="currentColor"
        stroke-width="2.2"
      />
    </g>
  ),
  barrage: (roll) => (
    <>
      <path class="trail" d="M4 6l26 30M22 2l20 24M104 4 84 30" />
      {burst(`translate(${22 + roll(8)} 66) scale(.5)`)}
      {burst(`translate(${94 + roll(9)} 66) scale(.62)`)}
      {burst(`translate(${56 + roll(10)} 67) scale(1.1)`)}
    </>
  ),
  supplies: (roll) => (
    <>
      {crate(30, 46)}
      {crate(53, 46)}
      {crate(36 + roll(12), 24)}
      <rect x="80" y="42" width="17" height="25" rx="2" />
      <path class="glint" d="M80 49h17v1.5H80zm0 10h17v1.5H80z" />
    </>
  ),
  countermeasure: () => (
    <>
      <path
        class="trail"
        d="M32 22a34 34 0 0 0 0 36m56-36a34 34 0 0 1 0 36M22 16a46 46 0 0 0 0 48m76-48a46 46 0 0 1 0 48"
      />
      <path d="m60 12-21 8v17c0 15 10 24 21 29 11-5 21-14 21-29V20z" />
      <path class="flash" d="m63 21-12 20h8l-2 15 13-22h-9z" />
    </>
  ),
  unknown: () => (
    <g fill="none" stroke="currentColor" stroke-width="8" stroke-linecap="round">
      <path d="M48 27a12 12 0 1 1 18 11c-4 2-6 4-6 9m0 13v.1" />
    </g>
  ),
  hq: () => (
    <>
      <path d="M22 68l7-22h18l3-10h24l3 10h15l7 22zM60 37V12h1.6v25zM36 47V30h1v17z" />
      <path class="flash" d="M62 13h17l-4 5 4 5H62zM54 41h16v2.5H54zM34 53h14v3H34zm40 0h14v3H74z" />
    </>
  ),
};

export function Art({ subject, id }: { subject: Subject; id: string }): VNode {
  const roll = (bound: number): number => (hashText(`${id}/${bound}`) >>> 0) % bound;
  return (
    <svg class="art" viewBox="0 0 120 80" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <circle class="sun" cx={20 + roll(81)} cy={20 + roll(19)} r={11 + roll(10)} />
      <path class="hills" d={`M0 ${48 + roll(11)}q${18 + roll(23)}-${roll(21)} 56 2t64-${roll(13)}V80H0z`} />
      <path d={`M0 67q30-${roll(6)} 60-1t60-1v15H0z`} />
      {SUBJECTS[subject](roll)}
    </svg>
  );
}

const STAR = 'm12 3.5 2.1 6.1h6.4l-5.1 3.9 1.9 6.2L12 16l-5.3 3.7 1.9-6.2-5.1-3.9h6.4z';

const EMBLEMS: Readonly<Record<Nation, readonly [ground: string, figure: VNode]>> = {
  germany: ['#d9dcdc', <path d="M9.5 4h5v5.5H20v5h-5.5V20h-5v-5.5H4v-5h5.5z" fill="#23272b" />],
  usa: ['#2f4a7d', <path d={STAR} fill="#f4f1e6" />],
  britain: ['#27467f', <circle cx="12" cy="12" r="5.5" fill="#c2342c" stroke="#f4f1e6" stroke-width="3.5" />],
  japan: ['#f4f1e6', <circle cx="12" cy="12" r="6.5" fill="#c2342c" />],
  soviet: ['#b02a22', <path d={STAR} fill="#f3cd55" />],
  france: ['#c2342c', <circle cx="12" cy="12" r="5.5" fill="#27467f" stroke="#f4f1e6" stroke-width="3.5" />],
  italy: ['#2e7d4a', <circle cx="12" cy="12" r="5.5" fill="#c2342c" stroke="#f4f1e6" stroke-width="3.5" />],
  poland: ['#f4f1e6', <path d="M5 5h7v14h7v-7H5z" fill="#c2342c" />],
  finland: ['#f4f1e6', <path d="M8 3h4v7h9v4h-9v7H8v-7H3v-4h5z" fill="#27467f" />],
  anzac: ['#1d3563', <path d={STAR} fill="#c2342c" stroke="#f4f1e6" />],
};

export function Emblem({ nation }: { nation: Nation }): VNode {
  const [ground, figure] = EMBLEMS[nation];
  return (
    <svg class="emblem" viewBox="0 0 24 24" aria-hidden="true">
      <circle cx="12" cy="12" r="11.5" fill={ground} />
      {figure}
    </svg>
  );
}
