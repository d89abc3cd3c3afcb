package api

// The names of the hooks.
const (
	OnSpawn     = "onSpawn"
	OnDestroy   = "onDestroy"
	Update      = "update"
	OnInteract  = "onInteract"
	OnTouch     = "onTouch"
	OnLeave     = "onLeave"
	OnTimer     = "onTimer"
	OnEvent     = "onEvent"
	OnChoice    = "onChoice"
	OnEnter     = "onEnter"
	OnArrive    = "onArrive"
	OnNoPath    = "onNoPath"
	OnNoise     = "onNoise"
	OnClipEvent = "onClipEvent"
	OnClipEnd   = "onClipEnd"

	OnTimelineEnd = "onTimelineEnd"
)

// Hooks lists the functions that a script may export.
var Hooks = []Entry{
	{OnSpawn, "(api: Api): void", "Once in the object's life, before any other hook, and not again after a restore."},
	{OnDestroy, "(api: Api): void", "Once, when a script destroys the object or one above it."},
	{Update, "(api: Api, dt: number): void", "Every tick. `dt` is 1/30 of a second."},
	{OnInteract, "(api: Api, who: string): void", "When a traveler in reach presses interact."},
	{OnTouch, "(api: Api, other: string): void", "When a contact or an overlap begins."},
	{OnLeave, "(api: Api, other: string): void", "When a contact or an overlap ends."},
	{OnTimer, "(api: Api, name: string, data: any): void", "When one of this object's timers is due."},
	{OnEvent, "(api: Api, name: string, data: any): void", "For every event emitted in this place, and each one sent to this object."},
	{OnChoice, "(api: Api, choice: string, index: number): void", "When the traveler picks one of the choices that this object offered with `say`."},
	{OnEnter, "(api: Api, who: string): void", "Each time the traveler comes into this object's place, the start of a play included."},
	{OnArrive, "(api: Api): void", "When this NPC gets to where `moveTo` sent it."},
	{OnNoPath, "(api: Api, goal: Vec3): void", "Once, when this NPC finds no path to a goal. It goes as near as it can, and keeps trying."},
	{OnNoise, "(api: Api, position: Vec3, source: string): void", "When this NPC hears a noise."},
	{OnClipEvent, "(api: Api, name: string, who: string): void", "When a clip reaches one of its `animation.events`: this object's, the traveler's, or one that this script started."},
	{OnClipEnd, "(api: Api, clip: string, who: string): void", "When a clip that does not loop ends, likewise."},
	{OnTimelineEnd, "(api: Api): void", "When this object's timeline has played once through, or backwards to its start."},
}

// Groups lists the members of the api object. A parameter "id?" is this object when it is left out.
var Groups = []Group{
	{"This object", []Entry{
		{"id", "string", "This object's ID."},
		{"props", "Readonly<Props>", "The script's `props`, with this object's values."},
		{"state", "State", "Plain data of this object, which lasts from hook to hook."},
		{"shared", "Shared", "Plain data of the whole world, which lasts from hook to hook."},
		{"tick", "number", "The number of the tick under way. The first is 1."},
		{"time", "number", "Seconds of play, which is `tick` / 30."},
		{"traveler", "string", "The ID of the local traveler."},
		{"place", "string", "The ID of the current place."},
		{"random", "(): number", "A number from 0 up to 1, from this object's own seeded series. `Math.random` is the same."},
		{"log", "(...values: unknown[]): void", "Writes a line to the console. `console.log` is the same."},
	}},
	{"Position and fields", []Entry{
		{"position", "Vec3", "Where this object is, in world metres."},
		{"rotation", "Vec3", "How this object is turned in the world, as XYZ Euler angles in degrees."},
		{"setPosition", "(x: number, y: number, z: number, id?: string): void", "Moves an object, with its children, to a point in the world."},
		{"setRotation", "(x: number, y: number, z: number, id?: string): void", "Turns an object, with its children, to XYZ Euler angles in the world."},
		{"setScale", "(x: number, y: number, z: number, id?: string): void", "Sets an object's `scale`."},
		{"positionOf", "(id: string): Vec3", "Where an object is, or the traveler's feet."},
		{"rotationOf", "(id: string): Vec3", "How an object or the traveler is turned."},
		{"get", "(id?: string): Required<Fields> & { id: string }", "A copy of all of an object's fields, as a world file spells them."},
		{"set", "(fields: Fields, id?: string): void", "Changes the fields named, as in `{material: {color: \"#ff0000\"}}`. `null` restores a default or removes a component. They show from the end of the tick."},
		{"setVisible", "(visible: boolean, id?: string): void", "A hidden object and its children are neither drawn nor solid. Their scripts still run. Setting `hidden` does the same."},
		{"isVisible", "(id?: string): boolean", "False for an object that a script, a variant or being picked up has hidden."},
	}},
	{"Finding objects", []Entry{
		{"find", "(id: string): string | null", "An object's full ID. A part such as `post/bulb` is also found as `bulb`, nearest relative first. Every `id` is looked up this way."},
		{"withTag", "(tag: string): string[]", "The objects that have a tag, in order of ID."},
		{"near", "(radius: number, tag?: string): string[]", "The other objects whose origins are within a radius of this one's, nearest first."},
		{"nearest", "(tag: string): string | null", "The nearest other object that has a tag."},
		{"children", "(id?: string): string[]", "An object's children, in order of ID."},
		{"stateOf", "(id: string): any", "A copy of an object's `state` as its last hook left it."},
	}},
	{"Spawning", []Entry{
		{"spawn", "(fields: Fields): string", "Adds an object to this place at the end of the tick, and returns its ID. Its script starts in the next tick. It may be a prefab's instance."},
		{"destroy", "(id?: string): void", "Removes an object and its children at the end of the tick."},
		{"preload", "(path: string): void", "Starts loading a model, so that it shows at once when it is spawned."},
	}},
	{"Timers, events and sequences", []Entry{
		{"after", "(seconds: number, name: string, data?: Data): void", "Calls `onTimer` once, after a time rounded to whole ticks and at least one."},
		{"every", "(seconds: number, name: string, data?: Data): void", "Calls `onTimer` again and again. It replaces a repeating timer of the same name."},
		{"start", "(sequence: string, data?: Data): void", "Runs one of the script's `sequences` from its first step, even if it was already running."},
		{"cancel", "(name: string): void", "Stops this object's timers, or its sequence, of that name."},
		{"isRunning", "(name: string): boolean", "Whether a timer or a sequence of that name is waiting."},
		{"emit", "(name: string, data?: Data): void", "Calls `onEvent` of every object in the place, this one too, later in this tick."},
		{"send", "(id: string, name: string, data?: Data): void", "Calls `onEvent` of one object."},
	}},
	{"Physics", []Entry{
		{"impulse", "(x: number, y: number, z: number, id?: string): void", "Pushes a dynamic body or the traveler, in newton seconds."},
		{"setVelocity", "(x: number, y: number, z: number, id?: string): void", "Sets the velocity of a dynamic body or the traveler, in metres a second."},
		{"velocityOf", "(id?: string): Vec3", "The velocity of a dynamic body or the traveler; for anything else, of its motion in this tick."},
		{"raycast", "(from: Vec3, direction: Vec3, distance: number): Hit | null", "The first solid along a ray, leaving out this object and its children."},
	}},
	{"NPCs", []Entry{
		{"moveTo", "(x: number, y: number, z: number, id?: string): void", "Has an NPC walk to a point, before anything that it would do by itself. It may be called every tick."},
		{"runTo", "(x: number, y: number, z: number, id?: string): void", "The same, at the NPC's `runSpeed`."},
		{"stopMoving", "(id?: string): void", "Ends a `moveTo` or a `runTo`."},
		{"moveState", "(id?: string): \"idle\" | \"moving\" | \"no-path\"", "How an NPC's last `moveTo` or `runTo` stands."},
		{"canSee", "(target: string, id?: string): boolean", "Whether the traveler or an object is within an NPC's range and cone, with nothing solid between."},
		{"awarenessOf", "(target: string, id?: string): number", "Rises to 1 while an NPC sees a target, and falls to 0 while it does not."},
		{"makeNoise", "(radius: number, position?: Vec3): void", "The NPCs within a radius of this object, or of a point, hear it in the next tick."},
	}},
	{"Cameras and timelines", []Entry{
		{"setCamera", "(shot: Shot | null): void", "Sets the player's camera until the traveler leaves the place. `null` gives the place its own back. A change of kind cuts, and any other eases."},
		{"getCamera", "(): Shot", "The camera as it was set, which `setCamera` takes back. Where the player has turned it since is not part of a play."},
		{"shake", "(degrees: number, seconds?: number): void", "Shakes the view, fading over 0.4 s or the time given."},
		{"playTimeline", "(id?: string): void", "Plays an object's timeline on from where it is."},
		{"reverseTimeline", "(id?: string): void", "Plays it backwards to its start."},
		{"stopTimeline", "(id?: string): void", "Holds it where it is."},
		{"seekTimeline", "(seconds: number, id?: string): void", "Puts it at a time."},
		{"timelineTime", "(id?: string): number", "The time that it is at."},
	}},
	{"Sound", []Entry{
		{"playSound", "(sound: string, options?: SoundOptions): void", "Plays a file, or a built-in sound such as `\"chime\"`, once from where this object is."},
		{"playMusic", "(sound: string | null, fade?: number): void", "Cross-fades to other music in every place, over 2 s or the time given. An empty name is silence, and `null` gives each place its own back."},
		{"setVolume", "(bus: \"master\" | \"effects\" | \"music\" | \"ambience\", volume: number): void", "Multiplies the world's volume for a bus."},
	}},
	{"Animation", []Entry{
		{"playClip", "(clip: string, options?: ClipOptions, id?: string): void", "Cross-fades a channel of an object's or the traveler's mixer to a clip, which plays once unless it is to loop. It may be called every tick."},
		{"stopClip", "(channel?: string, id?: string): void", "Fades a channel out."},
		{"playingClip", "(channel?: string, id?: string): string | null", "The clip that a channel is playing or holding."},
		{"clips", "(id?: string): string[]", "The names of a model's clips, with those of its clip files."},
		{"bonePosition", "(bone: string, id?: string): Vec3 | null", "Where a bone is in the world. It is `null` until the object has been spawned."},
		{"attach", "(holder: string, bone: string, id?: string): void", "Puts an object on a bone of another, or of the traveler. Its `attachment` has an offset to `set`."},
		{"detach", "(id?: string): void", "Takes an object off its bone, and leaves it where it is."},
	}},
	{"Input", []Entry{
		{"move", "[number, number]", "The direction that the player holds, as world X and Z."},
		{"held", "(action: Action): boolean", "Whether an action's button is down."},
		{"pressed", "(action: Action): boolean", "Whether an action's button went down in this tick."},
	}},
	{"Story", []Entry{
		{"flag", "(name: string): boolean", "Whether a story flag is set."},
		{"setFlag", "(name: string, on?: boolean): void", "Sets a story flag, or clears it."},
		{"inventory", "string[]", "The IDs of what the traveler holds."},
		{"has", "(item: string): boolean", "Whether the traveler holds an item."},
		{"give", "(item: string, label?: string): void", "Puts an item in the inventory: a pickup's ID, or any other name."},
		{"take", "(item: string): void", "Takes an item out of the inventory."},
		{"openDoor", "(id?: string): void", "Opens a door, locked or not."},
		{"closeDoor", "(id?: string): void", "Closes a door."},
		{"isOpen", "(id?: string): boolean", "Whether a door is open or opening."},
		{"say", "(lines: string | string[], options?: { speaker?: string; choices?: string[] }): void", "Starts a conversation. Choices are offered with the last line, and `onChoice` is told which was picked."},
	}},
	{"The traveler and the game", []Entry{
		{"teleport", "(x: number, y: number, z: number, yaw?: number): void", "Puts the traveler's feet at a point in this place."},
		{"setSpawn", "(x: number, y: number, z: number, yaw?: number): void", "Sets where the traveler respawns in this place, after a fall too."},
		{"respawn", "(): void", "Puts the traveler at the place's spawn, or where `setSpawn` said."},
		{"travel", "(place: string, options?: { from?: string; position?: Vec3; yaw?: number }): void", "Sends the traveler to another place. If there is none of that ID, it is made as a copy of the place `from` as authored."},
		{"status", "(text: string): void", "Shows a line of text to the player until it is replaced. An empty one hides it."},
		{"win", "(message?: string): void", "Ends the game as won. The traveler stops answering to input, and no hook runs after this tick."},
		{"lose", "(message?: string): void", "Ends the game as lost, in the same way."},
	}},
	{"The picture", []Entry{
		{"look", "string | null", "The ID of the place's look."},
		{"setLook", "(id?: string | null, parameters?: Record<string, number | Vec3 | string>): void", "Gives this place one of its catalog's [looks](looks.md), with any values held to their ranges. `null` is no look, and nothing at all the place's own."},
	}},
	{"Storage", []Entry{
		{"load", "(key: string): any", "A value that this or an earlier play of the world stored, or `undefined`."},
		{"store", "(key: string, value: Data): void", "Keeps a value for later plays. `undefined` removes it, and an unchanged value writes nothing."},
	}},
}

// Library lists what a script can import from "atelier".
var Library = []Entry{
	{"vec", "Vectors", "Functions on `[x, y, z]`. None changes its arguments."},
	{"clamp", "(value: number, low: number, high: number): number", "The value, kept within two bounds."},
	{"lerp", "(from: number, to: number, t: number): number", "`from` at 0 and `to` at 1."},
	{"smoothstep", "(low: number, high: number, value: number): number", "Eases from 0 at `low` to 1 at `high`."},
	{"noise", "(x: number, y?: number, z?: number, seed?: number): number", "Smooth value noise from −1 to 1, which changes about once a unit."},
	{"wait", "(seconds: number | ((api: Api, data: any) => number)): Step", "A step of a sequence that waits."},
	{"until", "(condition: (api: Api, data: any) => unknown): Step", "A step of a sequence that waits for a condition, which is tried every tick."},
	{"objectRef", "(): string", "A prop that names an object of the place. It is empty until one is chosen."},
	{"choice", "<T extends string>(...options: T[]): T", "A prop that is one of some words, the first by default."},
}

// Vectors lists the members of the library's vec.
var Vectors = []Entry{
	{"add", "(a: Vec3, b: Vec3): Vec3", "The sum."},
	{"sub", "(a: Vec3, b: Vec3): Vec3", "From `b` to `a`."},
	{"scale", "(a: Vec3, factor: number): Vec3", "The vector times a number."},
	{"dot", "(a: Vec3, b: Vec3): number", "The dot product."},
	{"cross", "(a: Vec3, b: Vec3): Vec3", "The cross product."},
	{"length", "(a: Vec3): number", "The length."},
	{"distance", "(a: Vec3, b: Vec3): number", "The distance between two points."},
	{"normalize", "(a: Vec3): Vec3", "The same direction at length 1. Zero stays zero."},
	{"lerp", "(a: Vec3, b: Vec3, t: number): Vec3", "`a` at 0 and `b` at 1."},
	{"towards", "(from: Vec3, to: Vec3, step: number): Vec3", "A step from one point to another, without passing it."},
	{"yaw", "(direction: Vec3): number", "The turn about Y, in degrees, that faces a direction. 0 faces −Z."},
	{"forward", "(yaw: number): Vec3", "The direction that a yaw faces."},
}
