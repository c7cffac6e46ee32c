export type Player = 0 | 1;

export const PLAYERS = [0, 1] as const;

export const enemyOf = (player: Player): Player => (player ^ 1) as Player;

/** The cells that every game's state starts with. Its own follow from `Header.Size`. */
export const enum Header {
  Mover,
  Outcome,
  /** The stream for the deal and for whatever else the rules leave to chance. */
  Chance,
  /** A stream for each seat's agent. */
  SeatStreams = 4,
  Size = 8,
}

export const enum Outcome {
  Undecided,
  FirstWins,
  SecondWins,
  Draw,
}

export const winFor = (player: Player): Outcome => Outcome.FirstWins + player;
