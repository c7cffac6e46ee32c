export const signed = (amount: number): string => (amount < 0 ? `${amount}` : `+${amount}`);

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
