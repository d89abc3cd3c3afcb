"""Makes the files beside it: blender --background --factory-startup --python make.py

hero.glb is rigged as a Mixamo import is: in centimetres, under a turned armature, with prefixed bones and a walk that
travels. Hello.glb has one unnamed clip, on the same skeleton in metres with another prefix, and no mesh.
"""
import math
import os

import bpy
import numpy
from mathutils import Matrix, Vector

numpy.bool = bool  # Blender 3.4's exporter still uses it.

# Name, parent, head, tail and half width, in metres. Blender's characters face -Y.
BONES = [
    ("Hips", None, (0, 0, 1), (0, 0, 1.15), 0.16),
    ("Spine", "Hips", (0, 0, 1.15), (0, 0, 1.6), 0.19),
    ("Head", "Spine", (0, 0, 1.62), (0, 0, 2), 0.16),
]
for side, x in (("Left", 1), ("Right", -1)):
    BONES += [
        (side + "Arm", "Spine", (0.27 * x, 0, 1.55), (0.27 * x, 0, 1.05), 0.06),
        (side + "Hand", side + "Arm", (0.27 * x, 0, 1.05), (0.27 * x, 0, 0.9), 0.07),
        (side + "Leg", "Hips", (0.1 * x, 0, 1), (0.1 * x, 0, 0.1), 0.07),
        (side + "Foot", side + "Leg", (0.1 * x, 0.05, 0.06), (0.1 * x, -0.22, 0.06), 0.06),
    ]


def armature(prefix, matrix):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.object.armature_add(enter_editmode=True)
    rig = bpy.context.object
    rig.matrix_world = matrix
    bones = rig.data.edit_bones
    bones.remove(bones[0])
    for name, parent, head, tail, _ in BONES:
        bone = bones.new(prefix + name)
        bone.head, bone.tail = matrix.inverted() @ Vector(head), matrix.inverted() @ Vector(tail)
        bone.align_roll(matrix.inverted().to_3x3() @ Vector((0, 0, 1) if "Foot" in name else (0, -1, 0)))
        bone.parent = bones[prefix + parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.animation_data_create()
    return rig


def skin(rig, prefix):
    green = bpy.data.materials.new("Green")
    green.diffuse_color = (0.02, 0.8, 0.02, 1)
    for name, _, head, tail, half in BONES:
        size = [max(abs(a - b), 2 * half) for a, b in zip(head, tail)]
        bpy.ops.mesh.primitive_cube_add(size=1, location=(Vector(head) + Vector(tail)) / 2, scale=size)
        bpy.context.object.vertex_groups.new(name=prefix + name).add(range(8), 1, "REPLACE")
    body = bpy.context.object
    for other in bpy.data.objects:
        other.select_set(other.type == "MESH")
    bpy.ops.object.join()
    bpy.ops.object.transform_apply()
    body.data.materials.append(green)
    body.parent, body.matrix_parent_inverse = rig, rig.matrix_world.inverted()
    body.modifiers.new("Armature", "ARMATURE").object = rig


def action(rig, name, frames, turns, travel=0):
    """turns(bone, share) gives a bone's Euler angles, and travel is the metres that the hips cover."""
    rig.animation_data.action = bpy.data.actions.new(name)
    for frame in range(frames + 1):
        for bone in rig.pose.bones:
            short = bone.name.split(":")[1]
            bone.rotation_mode, bone.rotation_euler = "XYZ", turns(short, frame / frames)
            bone.keyframe_insert("rotation_euler", frame=frame)
            if short == "Hips":
                bone.location = (0, 0, travel * frame / frames / rig.scale.x)
                bone.keyframe_insert("location", frame=frame)
    rig.animation_data.nla_tracks.new().strips.new(name, 0, rig.animation_data.action)
    rig.animation_data.nla_tracks[-1].name, rig.animation_data.action = name, None


def stepping(angle):
    signs = {"LeftLeg": 1, "RightLeg": -1, "LeftArm": -1, "RightArm": 1}
    return lambda bone, share: (signs.get(bone, 0) * angle * math.sin(share * math.tau), 0, 0)


def export(name):
    bpy.ops.export_scene.gltf(filepath=os.path.join(os.path.dirname(os.path.abspath(__file__)), name), export_texcoords=False)


hero = armature("mixamorig:", Matrix.Rotation(math.pi / 2, 4, "X") @ Matrix.Scale(0.01, 4))
skin(hero, "mixamorig:")
action(hero, "Breathing Idle", 8, stepping(0.02))
action(hero, "Walking", 24, stepping(0.4), travel=1.5)
action(hero, "Fast_Run", 12, stepping(0.8), travel=2.5)
action(hero, "Running Jump", 2, lambda bone, _: (0.8 * (bone == "LeftLeg"), 0, 0))
action(hero, "Falling Idle", 2, lambda bone, _: (2.8 * bone.endswith("Arm"), 0, 0))
export("hero.glb")

other = armature("mixamorig1:", Matrix.Identity(4))
action(other, "mixamo.com", 24, lambda bone, share: (math.pi * share * (bone == "RightArm"), 0, 0), travel=1)
export("Hello.glb")
