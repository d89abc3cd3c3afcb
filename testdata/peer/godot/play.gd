# Builds the first place of an Atelier world out of Godot's nodes, and prints the mean time of a tick in milliseconds.
# It knows boxes, and objects that run circle.js. WORLD names the file, and TICKS says how long to play.
extends SceneTree

const Circle = preload("res://circle.gd")

var wanted := int(OS.get_environment("TICKS"))
var done := -1
var start_usec := 0

func _initialize():
	var file := File.new()
	file.open(OS.get_environment("WORLD"), File.READ)
	for object in parse_json(file.get_as_text()).places[0].objects:
		var node: Spatial = Circle.new() if object.has("script") else box(object)
		node.translation = vector(object.position)
		node.rotation_degrees = vector(object.get("rotation", [0, 0, 0]))
		root.add_child(node)

func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])

func box(object: Dictionary) -> PhysicsBody:
	var solid := BoxShape.new()
	solid.extents = vector(object.get("scale", [1, 1, 1])) / 2
	var holder := CollisionShape.new()
	holder.shape = solid
	var body: PhysicsBody = RigidBody.new() if object.get("body") == "dynamic" else StaticBody.new()
	body.add_child(holder)
	return body

func _iteration(_seconds):
	done += 1
	if done == 0:
		start_usec = OS.get_ticks_usec()
	elif done == wanted:
		print("mean ", (OS.get_ticks_usec() - start_usec) / (1000.0 * wanted))
		quit()
