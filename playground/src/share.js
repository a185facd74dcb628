// A rule file as a link. It travels in the fragment, which browsers do not send to any server.

const MARK = "#rules=";
const LINK_CHARACTERS = 32_000;
const MOST_STRAY_MARKS = 4;
const TOO_LARGE = "This link holds more than the playground can open. Ask for the file instead.";
const DAMAGED = "This link is damaged, or was cut short. Ask for it again.";

class LinkError extends Error {}

/** Undoes percent-encoding, however many times it was applied. */
const unescaped = (text) => text.replace(/%(?:25)*([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

export const holdsRules = (fragment) => unescaped(fragment).startsWith(MARK);

export async function linkTo(text) {
  const plain = new Blob([text]);
  // This format carries a checksum, so a damaged link cannot open as other rules.
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > LINK_CHARACTERS || plain.size > FILE_BYTES) {
    throw new LinkError("These rules are too long for a link. Download the file and send that.");
  }
  return new URL(MARK + code, location.href).href;
}

/** Stops at the package's limit for a file, because a short link can unpack to a huge text. */
async function unpacked(bytes) {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= FILE_BYTES; size += chunks.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).arrayBuffer();
    chunks.push(value);
  }
  throw new LinkError(TOO_LARGE);
}

/** What the code may have been before a chat program added to its end or broke it up. The checksum tells which. */
function* readings(received) {
  for (let code of new Set([/^[\w-]*/.exec(received)[0], received.replace(/[^\w-]/g, "")])) {
    yield code;
    // These two marks are also letters of the code.
    for (let cut = 0; cut < MOST_STRAY_MARKS && /[-_]$/.test(code); cut++) yield (code = code.slice(0, -1));
  }
}

export async function rulesIn(fragment) {
  for (const code of readings(unescaped(fragment).slice(MARK.length))) {
    if (code.length > LINK_CHARACTERS + MOST_STRAY_MARKS) throw new LinkError(TOO_LARGE);
    try {
      const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
      return new TextDecoder("utf-8", { fatal: true }).decode(await unpacked(bytes));
    } catch (error) {
      if (error instanceof LinkError) throw error;
    }
  }
  throw new LinkError(DAMAGED);
}
