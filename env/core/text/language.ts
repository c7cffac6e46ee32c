export const LANGUAGES = ['en', 'zh'] as const;

export type Language = (typeof LANGUAGES)[number];

export type Localized<T = string> = Readonly<Record<Language, T>>;
