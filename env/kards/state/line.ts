import { firstFew, lowest } from '../../core/bits.js';
import { Capacity, NO_UNIT, RECORDS, UNIT_BITS, type UnitRef, type UnitSet } from './cells.js';
import { requireFit } from './enums.js';

/** A line's units, left to right, four bits each from the lowest. It cannot have gaps. */
export type Line = number;

/** Positions along a line, one bit each. */
export type Positions = number;

const ONE_UNIT = RECORDS - 1;
/** The lowest bit of every position. */
const EACH_PLACE = ((1 << (Capacity.Line * UNIT_BITS)) - 1) / ONE_UNIT;

requireFit('the positions that positionsOfEach reads', Capacity.Line, 5);
requireFit('a unit in the nibble that lengthOf and positionOf assume', UNIT_BITS, 4);

export const lengthOf = (line: Line): number => (35 - Math.clz32(line)) >> 2;

export const unitAt = (line: Line, position: number): UnitRef => (line >> (position * UNIT_BITS)) & ONE_UNIT;

export const leftmost = (line: Line): UnitRef => line & ONE_UNIT;

export const withoutLeftmost = (line: Line): Line => line >> UNIT_BITS;

export function insertAt(line: Line, position: number, unit: UnitRef): Line {
  const left = line & firstFew(position * UNIT_BITS);
  return left | (unit << (position * UNIT_BITS)) | ((line ^ left) << UNIT_BITS);
}

export function removeAt(line: Line, position: number): Line {
  const leftPart = firstFew(position * UNIT_BITS);
  return (line & leftPart) | ((line >> UNIT_BITS) & ~leftPart);
}

/** Where a unit of this line stands: the first zero nibble once the unit is XORed into every position. */
export function positionOf(line: Line, unit: UnitRef): number {
  const differences = line ^ Math.imul(unit, EACH_PLACE);
  return lowest((differences - EACH_PLACE) & ~differences & (EACH_PLACE << 3)) >> 2;
}

/** Two sets of units, or of positions, side by side in one word, so that one operation serves both. */
export type SetPair = number;

export const pairOf = (first: number, second: number): SetPair => first | (second << 16);
export const firstHalf = (pair: SetPair): number => pair & 0xffff;
export const secondHalf = (pair: SetPair): number => pair >>> 16;

/** Whether the unit is in each set, as a pair of 0 or 1. */
export const membership = (units: SetPair, unit: UnitRef): SetPair => (units >> unit) & 0x10001;

/** Where the members of each set stand. */
export function positionsOfEach(line: Line, units: SetPair): SetPair {
  return (
    membership(units, unitAt(line, 0)) |
    (membership(units, unitAt(line, 1)) << 1) |
    (membership(units, unitAt(line, 2)) << 2) |
    (membership(units, unitAt(line, 3)) << 3) |
    (membership(units, unitAt(line, 4)) << 4)
  );
}

export const positionsOf = (line: Line, units: UnitSet): Positions => firstHalf(positionsOfEach(line, units));

export const occupiedPositions = (line: Line): Positions => firstFew(lengthOf(line));

/** Where a unit may enter: before any occupied position, or after the last. */
export const entryPositions = (line: Line): Positions => firstFew(lengthOf(line) + 1);

export const besidePositions = (positions: Positions): Positions => (positions << 1) | (positions >> 1);

export function neighboursOf(line: Line, unit: UnitRef): UnitSet {
  const position = positionOf(line, unit);
  const left = position === 0 ? NO_UNIT : unitAt(line, position - 1);
  return ((1 << left) | (1 << unitAt(line, position + 1))) & ~(1 << NO_UNIT);
}

export function listUnits(line: Line): UnitRef[] {
  const units: UnitRef[] = [];
  for (let rest = line; rest !== 0; rest = withoutLeftmost(rest)) units.push(leftmost(rest));
  return units;
}
