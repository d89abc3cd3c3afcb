package api

// Draw is the function that a texture script exports.
const Draw = "draw"

// TextureSteps is the budget of one run of a texture script. Painting costs a step for every eight pixels.
const TextureSteps = 40_000_000

// canvasSettings lists the members of a texture script's canvas that it may assign to.
var canvasSettings = []Entry{
	{"width", "number", "Pixels across: 256 at first, and 2,048 at most. Setting it clears the image."},
	{"height", "number", "Pixels down, likewise."},
	{"fillStyle", "Paint", "What fills are painted with: a CSS colour or a gradient. Black at first."},
	{"strokeStyle", "Paint", "What strokes are painted with."},
	{"lineWidth", "number", "The width of strokes."},
	{"lineCap", `"butt" | "round" | "square"`, "The ends of strokes."},
	{"lineJoin", `"miter" | "round" | "bevel"`, "The corners of strokes."},
	{"globalAlpha", "number", "The opacity of all that is painted, from 0 to 1."},
	{"globalCompositeOperation", `"source-over" | "destination-out" | "source-atop" | "multiply" | "lighter"`, "How paint meets the image: over it, erasing it, only where it is, darkening it, or adding to it."},
	{"font", "string", "A size in pixels, and perhaps `bold` or `monospace`: `\"bold 24px sans-serif\"`."},
	{"textAlign", `"left" | "center" | "right"`, "Where a text's x lies."},
	{"textBaseline", `"alphabetic" | "middle" | "top" | "bottom"`, "Where a text's y lies."},
	{"wrap", "boolean", "With true, what crosses an edge goes on at the opposite one, so that the image tiles."},
}

// CanvasMembers lists all that is on the object that draw is passed.
var CanvasMembers = append([]Entry{
	{"props", "Readonly<Props>", "The script's `props`, with the values in the image's name."},
	{"random", "(): number", "From 0 up to 1. The numbers are the same in every run, unless a prop named `seed` differs. `Math.random` is the same."},
	{"log", "(...values: unknown[]): void", "Notes a line. The last one is shown if the script fails."},
	{"fillRect", "(x: number, y: number, width: number, height: number): void", "Fills a rectangle."},
	{"strokeRect", "(x: number, y: number, width: number, height: number): void", "Strokes a rectangle."},
	{"clearRect", "(x: number, y: number, width: number, height: number): void", "Makes a rectangle transparent."},
	{"beginPath", "(): void", "Empties the path."},
	{"moveTo", "(x: number, y: number): void", "Starts a new part of the path."},
	{"lineTo", "(x: number, y: number): void", "Adds a straight line."},
	{"quadraticCurveTo", "(cx: number, cy: number, x: number, y: number): void", "Adds a curve with one control point."},
	{"bezierCurveTo", "(c1x: number, c1y: number, c2x: number, c2y: number, x: number, y: number): void", "Adds a curve with two."},
	{"arc", "(x: number, y: number, radius: number, from: number, to: number, counterclockwise?: boolean): void", "Adds part of a circle, in radians."},
	{"ellipse", "(x: number, y: number, rx: number, ry: number, rotation: number, from: number, to: number, counterclockwise?: boolean): void", "Adds part of an ellipse."},
	{"rect", "(x: number, y: number, width: number, height: number): void", "Adds a rectangle."},
	{"roundRect", "(x: number, y: number, width: number, height: number, radius: number): void", "Adds one with round corners."},
	{"closePath", "(): void", "Joins the path to where its last part began."},
	{"fill", "(): void", "Fills the path. A part that runs the other way round makes a hole."},
	{"stroke", "(): void", "Strokes the path."},
	{"fillText", "(text: string, x: number, y: number, maxWidth?: number): void", "Fills a line of text, narrowed to fit any width."},
	{"measureText", "(text: string): { width: number }", "The width of a line of text."},
	{"translate", "(x: number, y: number): void", "Moves what is drawn next."},
	{"rotate", "(radians: number): void", "Turns it clockwise."},
	{"scale", "(x: number, y: number): void", "Stretches it."},
	{"save", "(): void", "Remembers the settings and the transform."},
	{"restore", "(): void", "Returns to those last saved."},
	{"putPixels", "(rgba: ArrayLike<number>, x: number, y: number, width: number): void", "Replaces rows of pixels, each four numbers from 0 to 255."},
}, canvasSettings...)

const paintDeclaration = `
  /** Where along a gradient, from 0 to 1, and a CSS colour. */
  export type Stop = [at: number, color: string]
  /** A CSS colour, a gradient along a line, or one that spreads from a point. */
  export type Paint = string | { from: [x: number, y: number]; to: [x: number, y: number]; stops: Stop[] } | { center: [x: number, y: number]; radius: number; stops: Stop[] }
`
