import { say } from "../../table/language.js";
import { html, useEffect, useRef } from "../../table/libraries.js";
import { Art } from "../../table/parts/art.js";
import { signIn } from "../api.js";
import { Problem, useAction } from "../parts/actions.js";
import { Title } from "../parts/text.js";

export function SignIn({ why, onDone }) {
  const field = useRef();
  useEffect(() => field.current.focus(), []);
  const { start, busy, problem } = useAction(() => signIn(field.current.value).then(onDone));
  // The field has no name, so that the browser could never put the key into an address.
  return html`
    <form class="poster panel" onSubmit=${start}>
      <${Art} name="farmer" />
      <${Title} text=${say("Sign in to the console", "登入管理台")} />
      <label class="entry">
        ${say("Operator key", "管理金鑰")}
        <input ref=${field} type="password" autocomplete="off" required />
      </label>
      <${Problem} text=${!busy && (problem ?? why)} />
      <button class="button primary" aria-busy=${busy}>${say("Sign in", "登入")}</button>
      <small>
        ${say(
          "Whoever runs the service gives you a key. It is kept in this tab only. Sign out when you leave.",
          "金鑰由服務的管理者提供，只會保存在這個分頁。離開前請登出。",
        )}
      </small>
    </form>
  `;
}
