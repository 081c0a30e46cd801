import {
  type ComponentProps,
  type ReactNode,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from "react";

const growsByItself = (): boolean => CSS.supports("field-sizing", "content");

function fit(box: HTMLTextAreaElement): void {
  const [parent, { scrollTop }] = [box.parentElement as HTMLElement, box];
  // While the box is measured it is one row high. Its parent keeps its height, or the page would scroll.
  const { minHeight } = parent.style;
  parent.style.minHeight = `${parent.offsetHeight}px`;
  box.style.height = "auto";
  // A box on a hidden tab has no height to measure.
  if (box.scrollHeight > 0)
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  parent.style.minHeight = minHeight;
  box.scrollTop = scrollTop;
}

/** A box that grows with its value, up to its `max-height`. Most iPhones lack `field-sizing`, so there it is measured. */
export function GrowingTextarea({
  ref,
  className,
  ...props
}: ComponentProps<"textarea">): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => box.current as HTMLTextAreaElement);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the value is read from the page
  useLayoutEffect(() => {
    if (!growsByItself()) fit(box.current as HTMLTextAreaElement);
  }, [props.value]);
  useEffect(() => {
    if (growsByItself()) return;
    const area = box.current as HTMLTextAreaElement;
    let width = area.offsetWidth;
    const observer = new ResizeObserver(() => {
      // Resizing from inside an observer would be reported as a loop.
      if (area.offsetWidth !== width) requestAnimationFrame(() => area.isConnected && fit(area));
      width = area.offsetWidth;
    });
    observer.observe(area);
    return () => observer.disconnect();
  }, []);
  return <textarea ref={box} className={`field-sizing-content ${className}`} {...props} />;
}
