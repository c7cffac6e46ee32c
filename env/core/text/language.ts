export const LANGUAGES = ['en', 'zh'] as const;

export type Language = (typeof LANGUAGES)[number];

export type Localized<T = string> = Readonly<Record<Language, T>>;

export const localize = <T>(make: (language: Language) => T): Localized<T> => ({
  en: make('en'),
  zh: make('zh'),
});

/** Chinese puts no space between sentences. */
export const joinSentences = (sentences: readonly string[], language: Language): string =>
  sentences.join(language === 'zh' ? '' : ' ');
