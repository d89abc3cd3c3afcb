#include <stdint.h>

typedef struct { double x, y; } Vec;

typedef struct {
	Vec center, velocity, shift;
	double spin, twist, mass, moment;
} Body;

typedef struct { uint64_t feature; double normal, tangent; } Impulse;

// Outline is a run of corners. With none, the shape is a circle around its body.
typedef struct { int32_t first, count; } Outline;

typedef struct {
	int32_t a, b;
	Outline outlineA, outlineB;
	double radius, margin, friction;
	Vec velocityB;
	int32_t touching;
	Impulse impulses[2];
} Pair;

// atelier_solve returns 0 when it has no memory.
int atelier_solve(Body *bodies, int bodyCount, Pair *pairs, int pairCount, Vec *corners, double dt);
