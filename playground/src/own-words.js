// The engine words its errors for a terminal, and names a file that the visitor never named.

const FAULTY_SAVE = 3;

/** An error's `message` and `diagnostics`, as sentences for the page. */
export async function worded(call, { code, message = "", diagnostics }) {
  const text = await call("editing.worded", { message, diagnostics });
  return code === FAULTY_SAVE && diagnostics.length ? `The saved rules fail. ${text}` : text;
}

/** Like `call`, but the errors that the engine answers with are worded for the page. */
export const inOwnWords = (call) => (...request) =>
  call(...request).catch(async (error) => {
    if (error.diagnostics) error.message = await worded(call, error);
    throw error;
  });
