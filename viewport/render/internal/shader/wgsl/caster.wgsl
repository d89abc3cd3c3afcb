#include vertex

#if MASKED
#include material

@fragment
fn fragment(in: Fragment, @builtin(front_facing) front: bool) {
  if material_at(in, front).alpha < 0.5 {
    discard;
  }
}
#end
