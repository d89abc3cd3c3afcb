import { wait, type Api, type Sequences } from "atelier"

// Each prop is a field in the inspector.
export const props = { seconds: 2 }

// A sequence takes its steps in order, and waits where it is told to.
export const sequences: Sequences = {
  vanish: [
    (api) => api.setVisible(false),
    wait((api) => api.props.seconds),
    (api) => api.setVisible(true),
  ],
}

export function onInteract(api: Api) {
  api.start("vanish")
}
