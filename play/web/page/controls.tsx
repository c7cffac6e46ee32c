import type { ButtonHTMLAttributes, ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon, type IconName } from './icons.js';
import { useWords } from './words.js';

interface IconButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon: IconName;
  label: string;
}

/** A button that shows as an icon. */
export function IconButton({ icon, label, children, class: kind = '', ...rest }: IconButtonProps): VNode {
  return (
    <button type="button" class={`tool ${kind}`} title={label} aria-label={label} {...rest}>
      <Icon name={icon} />
      {children}
    </button>
  );
}

interface DialogProps {
  title: string;
  class?: string;
  close(): void;
  children: ComponentChildren;
}

export function Dialog({ title, class: kind, close, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);

  // `closedby` would close it on the second half of the double click that opened it.
  function closeFromOutside({ target, clientX: x, clientY: y }: MouseEvent): void {
    if (!(target instanceof HTMLDialogElement)) return;
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) target.close();
  }

  return (
    <dialog ref={dialog} class={kind} aria-label={title} onClose={close} onClick={closeFromOutside}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label={useWords().close} onClick={() => dialog.current!.close()} />
      </header>
      {children}
    </dialog>
  );
}
