"""Imports place.glb into Blender with the default settings, and writes what it finds to facts.json."""

import json
import math
import os
import sys

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's importer uses this name, which numpy has dropped.

folder = sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=os.path.join(folder, "place.glb"))
scene = bpy.context.scene
scene.frame_set(scene.render.fps)
objects = bpy.data.objects
meshes = [o for o in objects if o.type == "MESH"]
figure = next(o for o in meshes if o.data.name == "Body")
body = figure.evaluated_get(bpy.context.evaluated_depsgraph_get())
facts = {
    "Parents": {o.name: o.parent.name for o in objects if o.parent and o != figure},
    "Meshes": {o.name: o.data.name for o in meshes},
    "Materials": {o.name: o.material_slots[0].name for o in meshes if o != figure},
    "Bones": [bone.name for bone in objects["Rig"].data.bones],
    "ShapeKeys": [key.name for key in figure.data.shape_keys.key_blocks],
    "Sun": objects["Sun"].data.energy,
    "Reach": max((body.matrix_world @ v.co).x for v in body.data.vertices),
    "Relief": {},
}

# Each surface shows its shading normal as light, to a camera that faces the wall or the cube.
for material in bpy.data.materials:
    nodes = material.node_tree.nodes
    if "Normal Map" in nodes:
        absolute = nodes.new("ShaderNodeVectorMath")
        absolute.operation = "ABSOLUTE"
        material.node_tree.links.new(nodes["Normal Map"].outputs[0], absolute.inputs[0])
        material.node_tree.links.new(absolute.outputs[0], nodes["Material Output"].inputs[0])
scene.camera = objects.new("Camera", bpy.data.cameras.new("Camera"))
scene.collection.objects.link(scene.camera)
scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 1.5
scene.camera.rotation_euler = (math.pi / 2, 0, 0)
scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
scene.render.resolution_x = scene.render.resolution_y = 48
scene.render.image_settings.file_format = "OPEN_EXR"
for name in "wall", "cube":
    scene.camera.location = (objects[name].matrix_world.translation.x, -0.3, 1)
    scene.render.filepath = os.path.join(folder, name + ".exr")
    bpy.ops.render.render(write_still=True)
    facts["Relief"][name] = float(numpy.mean(bpy.data.images.load(scene.render.filepath).pixels[:][0::4]))

with open(os.path.join(folder, "facts.json"), "w") as file:
    json.dump(facts, file)
