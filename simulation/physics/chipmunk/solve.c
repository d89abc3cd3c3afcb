#include <stdlib.h>
#include <string.h>
#include <chipmunk/chipmunk_private.h>

#include "solve.h"

_Static_assert(CP_VERSION_MAJOR == 7 && CP_VERSION_MINOR == 0 && CP_VERSION_RELEASE == 3, "Atelier needs Chipmunk2D 7.0.3");

enum { iterations = 12 };
static const double slop = 0.005;       // overlap that is left alone, in metres
static const double correction = 0.4;   // the share of the rest that one tick removes
static const double fastestShift = 3;   // metres a second

typedef union { cpShape shape; cpCircleShape circle; cpPolyShape polygon; } Shape;

typedef struct {
	cpArbiter arbiter;
	struct cpContact contacts[CP_MAX_CONTACTS_PER_ARBITER];
	cpBody obstacle;
} Link;

static cpVect vect(Vec v) { return cpv(v.x, v.y); }

static void makeShape(Shape *s, cpBody *body, Outline outline, Vec *corners, double radius, cpHashValue id) {
	memset(s, 0, sizeof *s);
	if (outline.count == 0) {
		cpCircleShapeInit(&s->circle, body, radius, body->p);
	} else {
		cpPolyShapeInitRaw(&s->polygon, body, outline.count, (cpVect *)corners + outline.first, radius);
	}
	s->shape.hashid = id;
	cpShapeUpdate(&s->shape, cpTransformIdentity);
}

// collide finds a pair's contacts. A is grown by the margin, so that contacts appear before they touch.
static void collide(Link *link, Pair *pair, cpBody *a, cpBody *b, Vec *corners) {
	Shape shapeA, shapeB;
	makeShape(&shapeA, a, pair->outlineA, corners, pair->radius + pair->margin, 1);
	makeShape(&shapeB, b, pair->outlineB, corners, 0, 2);
	// Chipmunk seeds its search with the line between the two boxes' centres, which must have a direction.
	if (cpvdistsq(cpBBCenter(shapeA.shape.bb), cpBBCenter(shapeB.shape.bb)) < 1e-12) {
		cpShapeUpdate(&shapeA.shape, cpTransformTranslate(cpv(1e-3, 3e-4)));
	}
	struct cpCollisionInfo info = cpCollide(&shapeA.shape, &shapeB.shape, 0, link->contacts);
	link->arbiter = (cpArbiter){
		.body_a = a, .body_b = b, .n = info.n, .count = info.count, .contacts = link->contacts,
		.u = pair->friction, .state = CP_ARBITER_STATE_NORMAL,
	};
	cpShapeDestroy(&shapeA.shape);
	cpShapeDestroy(&shapeB.shape);
}

static void prepare(Link *link, Pair *pair, double dt) {
	cpArbiter *arbiter = &link->arbiter;
	double gaps[CP_MAX_CONTACTS_PER_ARBITER];
	for (int i = 0; i < arbiter->count; i++) {
		struct cpContact *contact = &link->contacts[i];
		cpVect onA = cpvsub(contact->r1, cpvmult(arbiter->n, pair->margin));
		gaps[i] = cpvdot(cpvsub(contact->r2, onA), arbiter->n);
		contact->r1 = cpvsub(onA, arbiter->body_a->p);
		contact->r2 = cpvsub(contact->r2, arbiter->body_b->p);
		contact->jnAcc = contact->jtAcc = 0;
		for (int j = 0; j < pair->touching; j++) {
			if (pair->impulses[j].feature == contact->hash) {
				contact->jnAcc = pair->impulses[j].normal;
				contact->jtAcc = pair->impulses[j].tangent;
			}
		}
	}
	// The header names these the other way round.
	cpArbiterPreStep(arbiter, dt, slop, correction);
	for (int i = 0; i < arbiter->count; i++) {
		// An open contact lets the bodies approach by exactly its gap, so nothing tunnels.
		link->contacts[i].bounce = cpfmax(gaps[i], 0) / dt;
		link->contacts[i].bias = gaps[i] > 0 ? -gaps[i] / dt : cpfmin(link->contacts[i].bias, fastestShift);
	}
}

static void keepImpulses(Link *link, Pair *pair) {
	pair->touching = 0;
	for (int i = 0; i < link->arbiter.count; i++) {
		struct cpContact *contact = &link->contacts[i];
		if (contact->jnAcc > 0 || contact->jBias > 0) {
			pair->impulses[pair->touching++] = (Impulse){contact->hash, contact->jnAcc, contact->jtAcc};
		}
	}
}

int atelier_solve(Body *bodies, int bodyCount, Pair *pairs, int pairCount, Vec *corners, double dt) {
	cpBody *scratch = calloc(bodyCount, sizeof *scratch);
	Link *links = calloc(pairCount, sizeof *links);
	if (!scratch || !links) {
		free(scratch);
		free(links);
		return 0;
	}
	for (int i = 0; i < bodyCount; i++) {
		Body *body = &bodies[i];
		scratch[i] = (cpBody){
			.m = body->mass, .m_inv = 1 / body->mass, .i = body->moment, .i_inv = 1 / body->moment,
			.p = vect(body->center), .v = vect(body->velocity), .w = body->spin,
		};
	}
	for (int i = 0; i < pairCount; i++) {
		Pair *pair = &pairs[i];
		cpBody *a = &scratch[pair->a];
		links[i].obstacle = (cpBody){.m = INFINITY, .i = INFINITY, .p = a->p, .v = vect(pair->velocityB)};
		collide(&links[i], pair, a, pair->b < 0 ? &links[i].obstacle : &scratch[pair->b], corners);
		prepare(&links[i], pair, dt);
	}
	for (int i = 0; i < pairCount; i++) cpArbiterApplyCachedImpulse(&links[i].arbiter, 1);
	for (int round = 0; round < iterations; round++) {
		for (int i = 0; i < pairCount; i++) cpArbiterApplyImpulse(&links[i].arbiter);
	}
	for (int i = 0; i < pairCount; i++) keepImpulses(&links[i], &pairs[i]);
	for (int i = 0; i < bodyCount; i++) {
		bodies[i].velocity = (Vec){scratch[i].v.x, scratch[i].v.y};
		bodies[i].shift = (Vec){scratch[i].v_bias.x, scratch[i].v_bias.y};
		bodies[i].spin = scratch[i].w;
		bodies[i].twist = scratch[i].w_bias;
	}
	free(scratch);
	free(links);
	return 1;
}
