package state

// ScriptCall is a call of one hook of an object's script.
type ScriptCall struct {
	File string `json:"file" required:"true" limit:"4096" help:"The script, by its path in the world's folder."`
	Hash string `json:"hash" required:"true" limit:"64" help:"Identifies its text. Once that is edited, the entry does nothing."`
	// Object and Hook only go into the message.
	Object string `json:"object" limit:"4096" help:"The object that it was running for."`
	Hook   string `json:"hook" limit:"4096" help:"What it was running."`
}

// Park is an entry of the input log: a script brought the worker down in the step that produces state Tick, so
// that step parks it instead.
type Park struct {
	Tick Tick
	ScriptCall
	// Crashed tells a worker that ended from one that hung.
	Crashed bool
}

// Cause says what the script did.
func (p Park) Cause() string {
	if p.Crashed {
		return "crashed the simulation"
	}
	return "hung the simulation"
}
