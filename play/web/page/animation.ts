// Animation. Things are found by their `data-key`, and a new one enters from the thing that `data-from` names.
import type { CardFace } from '../protocol/scenes.js';
import type { AnimationSpec } from '../protocol/messages.js';

type Point = readonly [x: number, y: number];

interface SceneHooks {
  /** Replaces the scene with the next. */
  change(): void;
  spotlight(card: CardFace | null): void;
}

export const GLIDE = { duration: 320, easing: 'cubic-bezier(.2, .8, .2, 1)' } as const;
const STRIKE_MS = 420;
const FLOAT_MS = 1100;
const BEAT_MS = 260;
const SPOTLIGHT_MS = 1300;
const BANNER_MS = 1100;

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** With reduced motion things still appear and fade, at the same pace, but nothing travels. */
const allowsMotion = (): boolean => !matchMedia('(prefers-reduced-motion: reduce)').matches;

const find = (key: string): HTMLElement | null => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

const everything = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('[data-key]')];

function centreOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

const positionsByKey = (): Map<string | undefined, Point> =>
  new Map(everything().map((element) => [element.dataset.key, centreOf(element)]));

function offset([fromX, fromY]: Point, [toX, toY]: Point, share: number = 1): string {
  return `${(toX - fromX) * share}px ${(toY - fromY) * share}px`;
}

/** Text that shows for a while above everything. The log has the same news for a screen reader. */
function flash(text: string, className: string, ms: number, [x, y]: Point): void {
  const element = Object.assign(document.createElement('div'), { className, textContent: text });
  element.ariaHidden = 'true';
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, animationDuration: `${ms}ms` });
  document.body.append(element);
  setTimeout(() => element.remove(), ms);
}

async function strike(attacker: HTMLElement, target: HTMLElement): Promise<void> {
  const reach = offset(centreOf(attacker), centreOf(target), 0.8);
  const lunge = [{ zIndex: 5 }, { translate: reach, scale: 1.1, offset: 0.55 }, { zIndex: 5 }];
  const glow = [{}, { filter: 'brightness(1.8)' }, {}];
  attacker.animate(allowsMotion() ? lunge : glow, { duration: STRIKE_MS, easing: 'ease-in' });
  await pause(STRIKE_MS * 0.55);
}

function float(
  element: HTMLElement,
  animation: Extract<AnimationSpec, { kind: 'float' }>,
  [x, y]: Point,
  earlier: number,
): void {
  flash(animation.text, `float ${animation.tone}`, FLOAT_MS, [x, y + 26 * earlier]);
  if (animation.tone === 'harm' && allowsMotion())
    element.animate({ rotate: ['0deg', '-5deg', '4deg', '0deg'] }, BEAT_MS);
}

async function playAnimations(animations: readonly AnimationSpec[], hooks: SceneHooks): Promise<void> {
  const floated: string[] = [];
  // An attacker is far from its place when it takes return damage.
  const places = positionsByKey();
  for (const animation of animations) {
    const subject = 'at' in animation ? find(animation.at) : null;
    if (animation.kind === 'show') {
      hooks.spotlight(animation.card);
      await pause(SPOTLIGHT_MS);
      hooks.spotlight(null);
    } else if (animation.kind === 'strike') {
      const [attacker, target] = [find(animation.from), find(animation.to)];
      if (attacker && target) await strike(attacker, target);
    } else if (animation.kind === 'banner') {
      flash(animation.text, 'banner', BANNER_MS, centreOf(document.querySelector('.field') ?? document.body));
    } else if (subject && animation.kind === 'float') {
      float(
        subject,
        animation,
        places.get(animation.at) ?? centreOf(subject),
        floated.filter((key) => key === animation.at).length,
      );
      floated.push(animation.at);
    } else if (subject) {
      const ruin = { opacity: [1, 1, 0], filter: ['none', 'brightness(2) sepia(1)', 'brightness(0)'] };
      subject.animate(ruin, 2.2 * BEAT_MS);
    }
  }
  if (animations.some(({ kind }) => kind === 'fall')) await pause(2 * BEAT_MS);
  else if (floated.length > 0) await pause(BEAT_MS);
}

/** Changes the scene, and lets each thing glide from where it was. */
function glide(change: () => void): void {
  const before = positionsByKey();
  change();
  for (const element of everything()) {
    const { key, from } = element.dataset;
    const start = before.get(key) ?? before.get(from);
    if (!before.has(key)) element.animate({ opacity: [0, 1] }, GLIDE);
    if (start && allowsMotion())
      element.animate({ translate: [offset(centreOf(element), start), '0 0'] }, GLIDE);
  }
}

/** Animates the things that are on screen, then draws the new scene, then animates the things that it adds. */
export async function perform(animations: readonly AnimationSpec[], hooks: SceneHooks): Promise<void> {
  const isEarly = (animation: AnimationSpec): boolean =>
    animation.kind !== 'banner' && (!('at' in animation) || find(animation.at) !== null);
  const late = animations.filter((animation) => !isEarly(animation));
  await playAnimations(animations.filter(isEarly), hooks);
  glide(hooks.change);
  await playAnimations(late, hooks);
}
