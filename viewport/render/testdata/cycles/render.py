"""Renders a scene of cycles_test.go with Cycles: blender -b -P render.py -- SCENE.json PIXELS.f32

The result is linear RGBA as 32-bit floats, from the bottom row up. Scenes have Y up, and Blender has Z.
"""
import json
import math
import sys
from array import array

import bpy
from mathutils import Vector

source, target = sys.argv[sys.argv.index("--") + 1:]
with open(source) as file:
    given = json.load(file)


def z_up(v):
    return Vector((v[0], -v[2], v[1]))


def add(data):
    thing = bpy.data.objects.new(data.name, data)
    scene.collection.objects.link(thing)
    return thing


def aim(thing, direction):
    thing.rotation_euler = direction.to_track_quat("-Z", "Y").to_euler()


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene

for solid in given["Solids"]:
    corners = [z_up(corner) for corner in solid["Corners"]]
    mesh = bpy.data.meshes.new("solid")
    mesh.from_pydata(corners, [], [range(i, i + 3) for i in range(0, len(corners), 3)])
    material = bpy.data.materials.new("solid")
    material.use_nodes = True
    # Atelier's surface is Lambert's under a GGX highlight. Blender 3's Principled BSDF has Burley's diffuse
    # term, which is brighter when rough, so it gives only the highlight here.
    nodes, links = material.node_tree.nodes, material.node_tree.links
    highlight, matte, both = nodes["Principled BSDF"], nodes.new("ShaderNodeBsdfDiffuse"), nodes.new("ShaderNodeAddShader")
    highlight.inputs["Base Color"].default_value = (0, 0, 0, 1)
    highlight.inputs["Roughness"].default_value = solid["Roughness"]
    matte.inputs["Color"].default_value = (*solid["Color"], 1)
    links.new(highlight.outputs[0], both.inputs[0])
    links.new(matte.outputs[0], both.inputs[1])
    links.new(both.outputs[0], nodes["Material Output"].inputs["Surface"])
    mesh.materials.append(material)
    add(mesh)

for lamp in given["Lamps"]:
    light = bpy.data.lights.new("lamp", "POINT")
    light.color, light.energy, light.shadow_soft_size = lamp["Color"], 4 * math.pi * lamp["Intensity"], 0.01
    add(light).location = z_up(lamp["Position"])

sun = bpy.data.lights.new("sun", "SUN")
sun.energy, sun.angle = max(given["Sunlight"]), 0.005
sun.color = [channel / (sun.energy or 1) for channel in given["Sunlight"]]
aim(add(sun), -z_up(given["ToSun"]))

rows = given["Sky"]
panorama = bpy.data.images.new("sky", len(rows[0]), len(rows), float_buffer=True)
panorama.pixels = [value for row in rows for texel in row for value in (*texel, 1)]
scene.world = bpy.data.worlds.new("sky")
scene.world.use_nodes = True
tree = scene.world.node_tree
texture = tree.nodes.new("ShaderNodeTexEnvironment")
texture.image = panorama
tree.links.new(texture.outputs["Color"], tree.nodes["Background"].inputs["Color"])

lens = bpy.data.cameras.new("camera")
lens.sensor_fit = "VERTICAL"
lens.angle_y = math.radians(given["Camera"]["FOV"])
scene.camera = add(lens)
scene.camera.location = z_up(given["Camera"]["Eye"])
aim(scene.camera, z_up(given["Camera"]["Target"]) - scene.camera.location)

scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = given["Width"], given["Height"]
cycles = scene.cycles
cycles.samples, cycles.use_adaptive_sampling, cycles.use_denoising = given["Samples"], False, False
cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = 24
cycles.sample_clamp_indirect = 0
scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR", target + ".exr"
bpy.ops.render.render(write_still=True)
with open(target, "wb") as file:
    array("f", bpy.data.images.load(target + ".exr").pixels[:]).tofile(file)
