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
  close(): void;
  children: ComponentChildren;
}

export function Dialog({ title, close, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={close} closedby="any">
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label={useWords().close} onClick={() => dialog.current!.close()} />
      </header>
      {children}
    </dialog>
  );
}
