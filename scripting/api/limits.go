package api

// The budgets. A script that passes one is parked. Each is counted, never timed, so every run agrees.
const (
	// HookSteps is how many calls and branches one hook may take.
	HookSteps = 3_000_000
	// Once a tick's hooks have taken TickSteps together, each further one may take only LateHookSteps.
	TickSteps     = 12_000_000
	LateHookSteps = 20_000
	// HookBytes is how much memory one hook may hold while it runs.
	HookBytes = 64 << 20
	// StackDepth is how deeply calls may nest. One through a built-in, such as forEach, counts for up to nine.
	StackDepth = 2_000
	// StateBytes bounds one object's state, and the shared state. AllStateBytes bounds them all together.
	StateBytes    = 1 << 20
	AllStateBytes = 6 << 20
	// ArgumentBytes bounds each value that is passed to the API.
	ArgumentBytes = 64 << 10
	// TickSpawns and TickEvents are for one object in one tick.
	TickSpawns = 1_000
	TickEvents = 1_000
	// Spawned is how many spawned objects may exist at once. It stops objects that spawn their like, each within its own budget.
	Spawned = 20_000
	// TickDeliveries is how many hooks all of a tick's events may call. One with much data counts once for each KiB.
	TickDeliveries = 200_000
	// StoryNames bounds the flags that are set, and the items in the inventory.
	StoryNames = 10_000
	// ObjectTimers is how many timers and sequences one object may have waiting.
	ObjectTimers = 1_000
	// StorageBytes bounds all that a world stores.
	StorageBytes = 1 << 20
)
