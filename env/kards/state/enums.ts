/** Helpers for the enums that declare the state's fields and bits. */

export type NameOf<Enum> = Uncapitalize<Exclude<keyof Enum, 'Count' | number> & string>;

/** The members of an enum, in order and without `Count`, as cards write them: `TurnStart` is "turnStart". */
export function namesOf<Enum extends object>(members: Enum): NameOf<Enum>[] {
  const names = Object.values(members).filter((name) => typeof name === 'string' && name !== 'Count');
  return names.map((name) => name[0].toLowerCase() + name.slice(1));
}

/** Stops the module from loading if a declaration has outgrown its space: by default, the 31 bits of a positive cell. */
export function requireFit(what: string, needed: number, available: number = 31): void {
  if (needed > available)
    throw new RangeError(`No room for ${what}: ${needed} needed, ${available} available.`);
}
