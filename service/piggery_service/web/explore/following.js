// GraphiQL stops a subscription when its tab is left. Here it goes on in a box of its own instead,
// so that a move can be played in one tab while the match is followed.
const box = document.getElementById("following");
const [title, messages, stopButton] = ["h2", "pre", "button"].map((tag) => box.querySelector(tag));

let stop = () => {};
stopButton.addEventListener("click", () => stop());

// GraphiQL ends a subscription in the same way for its Stop button as for a change of tab.
let changingTab = false;
addEventListener(
  "click",
  ({ target }) => (changingTab = Boolean(target.closest(".graphiql-session-header"))),
  true,
);
addEventListener("click", () => (changingTab = false));

/** The observable that GraphiQL expects. One subscription runs at a time. */
export const subscribe = (operation, headers) => ({
  subscribe(resultPane) {
    stop();
    const url = `${location.origin.replace("http", "ws")}/graphql`;
    const client = graphqlWs.createClient({ url, connectionParams: Object.fromEntries(headers) });
    let sink = resultPane;
    const end = client.subscribe(operation, {
      next(result) {
        show(result);
        sink?.next(result);
      },
      error(error) {
        const errors = Array.isArray(error) ? error : [{ message: whyItEnded(error) }];
        title.textContent = `${name} has ended`;
        show({ errors });
        sink?.error(errors);
      },
      complete() {
        title.textContent = `${name} has ended`;
        sink?.complete();
      },
    });
    const name = operation.operationName ?? "The subscription";
    title.textContent = `${name} goes on`;
    stop = () => {
      end();
      box.hidden = true;
    };
    return {
      unsubscribe() {
        sink = null;
        if (changingTab) box.hidden = false;
        else end();
      },
    };
  },
});

/** A socket's events have no message, and as JSON they say only `{"isTrusted": true}`. */
function whyItEnded(error) {
  if (error instanceof Error) return error.message;
  if (error.reason) return `The server closed the connection: ${error.reason} (code ${error.code}).`;
  const code = error.code ? ` (code ${error.code})` : "";
  return `The connection to the server was lost${code}. Run the subscription again once the server is back.`;
}

function show(message) {
  messages.textContent = JSON.stringify(message, null, 2);
}
