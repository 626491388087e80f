import { CircleAlert, Info, X } from "lucide-preact";
import { notice } from "../state/notices.ts";
import { Button } from "./button.tsx";

export function Notice() {
  if (!notice.value) return null;
  const { text, isError } = notice.value;
  const Icon = isError ? CircleAlert : Info;
  const dismiss = () => {
    notice.value = undefined;
  };
  return (
    <div class={`notice ${isError ? "error" : ""}`}>
      <Icon size={16} aria-hidden="true" />
      <p class="spacer" role={isError ? "alert" : "status"}>
        {text}
      </p>
      <Button label="Dismiss" icon={X} iconOnly onClick={dismiss} />
    </div>
  );
}
