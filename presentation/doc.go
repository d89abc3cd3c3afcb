// Package presentation carries a render-only scene from whoever computes it to whoever draws it.
// It knows nothing of documents, colliders or gameplay. Every value is immutable once published,
// and colours are linear.
//
// A [Source] turns successive scenes into baseline, delta and motion messages, and a [Receiver]
// rebuilds the scenes from them, whatever is lost or reordered on the way. A [Channel] and a [Reader]
// wrap the two for a hop between processes, with one unacknowledged transfer at a time.
package presentation
