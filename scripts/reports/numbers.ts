/** How reports write their figures. */

export const whole = (count: number): string => count.toLocaleString('en');

/** Such as 12.3K. */
export const compact: (value: number) => string = new Intl.NumberFormat('en', {
  notation: 'compact',
  maximumSignificantDigits: 3,
}).format;

export const threeDigits: (value: number) => string = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
}).format;

/** A share from 0 to 1, in percentage points. */
export const points = (share: number): string => (100 * share).toFixed(1);

export const percent = (share: number | null): string => (share === null ? '-' : `${points(share)}%`);

export const percentRange = ([low, high]: readonly [number, number]): string =>
  `${points(low)} to ${percent(high)}`;

/** With its sign, unless it rounds to zero. */
export const signed = (value: number, decimals: number): string =>
  value.toLocaleString('en', {
    signDisplay: 'exceptZero',
    useGrouping: false,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });

/** A difference of two shares, in percentage points. */
export const signedPoints = (difference: number | null): string =>
  difference === null ? '-' : signed(100 * difference, 1);
