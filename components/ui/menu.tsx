import { Content, Item, Label, Portal, Root, Trigger } from "@radix-ui/react-dropdown-menu";
import { createContext, type ReactElement, type ReactNode, useContext, useRef } from "react";

const Choose = createContext<(action: () => void) => void>(() => undefined);

/** Its children are drawn only while it is open. */
export function Menu({
  button,
  children,
}: {
  button: ReactElement;
  children: ReactNode;
}): ReactNode {
  const chosen = useRef<() => void>(undefined);
  return (
    <Root modal={false}>
      <Trigger asChild>{button}</Trigger>
      <Portal>
        <Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-[min(24rem,var(--radix-dropdown-menu-content-available-height))] min-w-48 max-w-[min(24rem,calc(100vw-1rem))] overflow-y-auto rounded-xl border bg-surface p-1 text-sm shadow-xl outline-none"
          // A choice runs once the menu has let go of the focus, so that it can move the focus itself.
          onCloseAutoFocus={() => {
            if (chosen.current) queueMicrotask(chosen.current);
            chosen.current = undefined;
          }}
        >
          <Choose value={(action) => (chosen.current = action)}>{children}</Choose>
        </Content>
      </Portal>
    </Root>
  );
}

export function MenuItem({
  onChoose,
  disabled,
  children,
}: {
  onChoose(): void;
  disabled?: boolean;
  children: ReactNode;
}): ReactNode {
  const choose = useContext(Choose);
  return (
    <Item
      disabled={disabled}
      onSelect={() => choose(onChoose)}
      className="flex min-h-9 cursor-pointer select-none items-center gap-2 rounded-lg px-2 py-1 outline-none data-disabled:cursor-default data-highlighted:bg-tint data-disabled:opacity-40 [&>svg]:size-4 [&>svg]:shrink-0 [&>svg]:text-soft"
    >
      {children}
    </Item>
  );
}

export function MenuNote({ children }: { children: ReactNode }): ReactNode {
  return <Label className="px-2 py-1.5 text-soft text-xs">{children}</Label>;
}
