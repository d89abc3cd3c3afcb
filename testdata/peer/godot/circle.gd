# The same work as circle.js.
extends Spatial

var angle := 0.0
onready var centre := translation

func _physics_process(seconds):
	angle += seconds
	translation = centre + Vector3(cos(angle), 0, sin(angle))
