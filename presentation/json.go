package presentation

import (
	"fmt"

	"github.com/go-json-experiment/json"
)

// jsonMessage writes counters as decimal strings, which other readers keep exact past 2^53.
type jsonMessage struct {
	Format     int     `json:"format"`
	Kind       Kind    `json:"kind"`
	Generation *uint64 `json:"generation,string"`
	Revision   *uint64 `json:"revision,string"`
	Sequence   *uint64 `json:"sequence,string"`
	body
}

// MarshalJSON returns the form used for fixtures and reports.
func (m *Message) MarshalJSON() ([]byte, error) {
	return json.Marshal(jsonMessage{Format, m.Kind, &m.Generation, &m.Revision, &m.Sequence, m.body}, json.Deterministic(true))
}

// UnmarshalJSON reads what MarshalJSON writes. The schema is closed: any other field is an error.
func (m *Message) UnmarshalJSON(data []byte) error {
	var version struct {
		Format int `json:"format"`
	}
	if json.Unmarshal(data, &version) == nil && !knownFormat(version.Format) {
		return unknownFormat(version.Format)
	}
	var read jsonMessage
	if err := json.Unmarshal(data, &read, json.RejectUnknownMembers(true)); err != nil {
		return fmt.Errorf("reading a presentation message: %w", err)
	}
	if read.Generation == nil || read.Revision == nil || read.Sequence == nil {
		return fmt.Errorf("the %.32s message lacks its generation, revision or sequence", read.Kind)
	}
	*m = Message{read.Kind, *read.Generation, *read.Revision, *read.Sequence, read.body}
	return nil
}
