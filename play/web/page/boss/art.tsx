import type { VNode } from 'preact';
import type { CardType } from '../../../../env/boss/cards.js';
import type { Floor } from '../../../../env/boss/options.js';

const lamplighter = (
  <>
    <circle cx="158" cy="128" r="52" fill="#ffb347" opacity=".16" />
    <circle cx="158" cy="128" r="34" fill="#ffb347" opacity=".22" />
    <path d="M18 200c4-46 30-66 72-68 42 2 64 22 70 68z" fill="#3d4f5c" />
    <path d="m66 136 24 44 24-44-8-3H74z" fill="#27343e" />
    <ellipse cx="90" cy="98" rx="29" ry="33" fill="#e2b48a" />
    <path d="M62 104c2 30 16 44 28 74 12-30 26-44 28-74-8 12-18 9-28 7-10 2-20 5-28-7" fill="#f1ede2" />
    <path d="M83 122q7 4 14 0M71 96q6 4 12 0m14 0q6 4 12 0M90 97l-3 11h6" class="ink" />
    <path d="M85 87c-10-5-20-1-25 11 8-6 16-7 25-7zm10 0c10-5 20-1 25 11-8-6-16-7-25-7z" fill="#f1ede2" />
    <path d="M22 80 90 32l68 48c-40 8-96 8-136 0" fill="#b8894a" />
    <path d="M90 32 52 84m38-52L78 86m12-54 14 54M90 32l40 52" class="ink" opacity=".3" />
    <path d="M136 200 176 78l-18 8v20" fill="none" stroke="#6b4a2a" stroke-width="3.5" />
    <ellipse cx="158" cy="128" rx="18" ry="20" fill="#ff9d3c" />
    <ellipse cx="158" cy="128" rx="9" ry="20" fill="#ffe19a" class="flicker" />
    <path d="M149 105h18v6h-18zm0 40h18v6h-18zm8 6h2v14h-2z" fill="#7b2a1c" />
  </>
);

const reckoner = (
  <>
    <path d="m62 26 78 24M140 22 62 52" stroke="#e9c46a" stroke-width="3" stroke-linecap="round" />
    <circle cx="100" cy="38" r="20" fill="#191423" />
    <path d="M30 200c4-44 28-62 70-66 42 4 66 22 70 66z" fill="#1f6f66" />
    <path d="M90 112h20v26H90z" fill="#e3bd9f" />
    <path d="m84 126 16 10 16-10 4 12-20 12-20-12z" fill="#e9c46a" />
    <ellipse cx="100" cy="82" rx="36" ry="36" fill="#191423" />
    <path d="M72 84c12-4 22-12 28-24 6 12 16 20 28 24 0 24-14 38-28 40-14-2-28-16-28-40" fill="#f3d5ba" />
    <path d="m79 86 14 2m14 0 14-5M81 95q6 3 12 0m14 0q6 3 12 0" class="ink" />
    <circle cx="113" cy="95" r="9" fill="#fff3" stroke="#c99a2e" stroke-width="1.5" />
    <path d="M93 111q7-4 14-1-6 7-14 1" fill="#b3283a" />
    <path d="M70 102v8m60-8v8" stroke="#6fd6b8" stroke-width="4" stroke-linecap="round" />
    <rect x="52" y="154" width="96" height="42" rx="3" fill="#22150f" stroke="#a8703a" stroke-width="4" />
    <path d="M52 168h96" stroke="#a8703a" stroke-width="3" />
    {[66, 83, 100, 117, 134].map((x, rod) => (
      <g key={x} fill="#e9c46a">
        <path d={`M${x} 156v40`} stroke="#a8703a" />
        {[161, 174 + (rod % 3) * 3, 190].map((y) => (
          <ellipse key={y} cx={x} cy={y} rx="6" ry="3" />
        ))}
      </g>
    ))}
  </>
);

const mirror = (
  <>
    <g fill="#b9c8f2" opacity=".45" class="flicker">
      <path d="m24 70 16-18 6 34zm136-22 20 22-22 14zM18 124l22-14-4 30zm146-12 20 16-22 12z" />
    </g>
    <path d="M22 200 36 138l42 4h44l42-4 14 62z" fill="#3b2a6b" />
    <path d="m48 108 34 36 18 56-50-52zm104 0-34 36-18 56 50-52z" fill="#8f7fd6" />
    <path d="M66 66h34v80c-22-8-36-36-34-80" fill="#eef2fb" />
    <path d="M134 66h-34v80c22-8 36-36 34-80" fill="#59628c" />
    <path d="M74 94q10-10 20 2-11 4-20-2m8 24q9 9 18 8v5q-13-1-18-13" fill="#211a3a" />
    <path d="M126 98q-10-10-20-4 8 8 20 4m-10 35q-6-8-16-7v5q9-2 16 2" fill="#bff3ff" />
    <path d="m122 66-7 14 6 6-4 6m2 10 5 9-7 6" fill="none" stroke="#dfe6fa" stroke-width="1.2" />
    <path d="m64 70-8-40 24 20 20-36 20 36 24-20-8 40z" fill="#cfd9f5" />
    <path d="m100 14 20 36 24-20-8 40h-36z" fill="#93a2d4" />
    <path d="m100 44 7 10-7 10-7-10z" fill="#e0508a" />
  </>
);

const challenger = (
  <>
    <path d="M26 200c4-42 28-60 74-64 46 4 70 22 74 64z" fill="#7a3b34" />
    <path d="M100 30c34 16 50 58 46 100l-46 26-46-26c-4-42 12-84 46-100" fill="#9c4b40" />
    <path d="M100 62c20 10 30 34 28 58l-28 20-28-20c-2-24 8-48 28-58" fill="#1b1220" />
    <path d="m82 104 12 3m12 0 12-3" stroke="#ffd98a" stroke-width="3.5" stroke-linecap="round" />
    <circle cx="100" cy="160" r="8" fill="#e9c46a" />
  </>
);

const PORTRAITS = { 4: lamplighter, 7: reckoner, 10: mirror, challenger } as const;

export function Portrait({ of }: { of: Floor | 'challenger' }): VNode {
  return (
    <svg class="portrait" viewBox="0 0 200 200" aria-hidden="true">
      {PORTRAITS[of]}
    </svg>
  );
}

/** A lotus, a flame and a balance of two halves: they differ in shape as well as in colour. */
const SIGNS: Readonly<Record<CardType, string>> = {
  good: 'M24 6c7 8 8 19 0 29-8-10-7-21 0-29M7 15c5 1 8 3 10 6 0 6 2 11 5 15C12 34 7 26 7 15m34 0c0 11-5 19-15 21 3-4 5-9 5-15 2-3 5-5 10-6M2 31c5 5 12 7 21 7-7 5-17 2-21-7m44 0c-4 9-14 12-21 7 9 0 16-2 21-7',
  evil: 'M25 2c0 9 7 12 8 20 2-2 3-5 3-9 11 15 4 32-12 32S3 30 13 14c0 4 1 6 3 8-1-9 3-15 9-20M14 29c1 5 4 7 8 6zm20 0-8 6c4 1 7-1 8-6',
  neutral:
    'M24 4a20 20 0 1 0 0 40 20 20 0 0 0 0-40m0 2a9 9 0 0 1 0 18 9 9 0 0 0 0 18 18 18 0 0 1 0-36m0 6a3 3 0 1 0 0 6 3 3 0 0 0 0-6m0 18a3 3 0 1 0 0 6 3 3 0 0 0 0-6',
};

export function Sign({ type }: { type: CardType }): VNode {
  return (
    <svg class="sign" viewBox="0 0 48 48" aria-hidden="true">
      <path d={SIGNS[type]} fill-rule="evenodd" />
    </svg>
  );
}
