import type { Api } from "atelier"

// Each prop is a field in the inspector.
export const props = { speaker: "Keeper", question: "Will you help me?" }

export function onInteract(api: Api<typeof props>) {
  api.say(api.props.question, { speaker: api.props.speaker, choices: ["Yes", "No"] })
}

export function onChoice(api: Api<typeof props>, choice: string) {
  api.state.helping = choice === "Yes"
  api.say(api.state.helping ? "Thank you." : "Another day, then.", { speaker: api.props.speaker })
}
