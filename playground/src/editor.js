export function mountEditor(element, { onOpen }) {
  return { open: onOpen };
}
