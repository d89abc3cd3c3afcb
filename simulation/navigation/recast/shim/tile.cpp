// Builds the walkable polygons of one tile. The structs are mirrored field for field in the Go package above.
#include <recastnavigation/Recast.h>

#include <cmath>
#include <memory>
#include <vector>

#define API extern "C" __attribute__((visibility("default")))

struct Settings {
	float cell, rise, top, level;
	int cells, border, height, climb, radius;
};

struct Tile {
	const unsigned short *vertices, *polygons;
	const unsigned int *details;
	const float *detailVertices;
	const unsigned char *detailTriangles;
	int vertexCount, polygonCount, detailVertexCount, detailTriangleCount;
	rcPolyMesh *mesh;
	rcPolyMeshDetail *detail;
};

namespace {

constexpr int MostCorners = 6;

template <typename T> std::unique_ptr<T, void (*)(T *)> Owned(T *object, void (*release)(T *)) { return {object, release}; }

// A triangle is solid from both sides, whichever way it was wound.
std::vector<unsigned char> Areas(const float *corners, int count, float level) {
	std::vector<unsigned char> areas(count);
	for (int i = 0; i < count; i++) {
		float u[3], v[3], normal[3];
		rcVsub(u, corners + 9 * i + 3, corners + 9 * i);
		rcVsub(v, corners + 9 * i + 6, corners + 9 * i);
		rcVcross(normal, u, v);
		areas[i] = std::fabs(normal[1]) > level * std::sqrt(rcVdot(normal, normal)) ? RC_WALKABLE_AREA : RC_NULL_AREA;
	}
	return areas;
}

bool Build(const Settings &s, const float *corners, int count, rcPolyMesh &mesh, rcPolyMeshDetail &detail) {
	rcContext quiet(false);
	auto solid = Owned(rcAllocHeightfield(), rcFreeHeightField);
	auto open = Owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
	auto contours = Owned(rcAllocContourSet(), rcFreeContourSet);
	const float margin = s.border * s.cell, side = s.cells * s.cell;
	const float low[] = {-margin, 0, -margin}, high[] = {side + margin, s.top, side + margin};
	const int width = s.cells + 2 * s.border;
	if (!rcCreateHeightfield(&quiet, *solid, width, width, low, high, s.cell, s.rise) ||
		!rcRasterizeTriangles(&quiet, corners, Areas(corners, count, s.level).data(), count, *solid, s.climb)) {
		return false;
	}
	rcFilterLowHangingWalkableObstacles(&quiet, s.climb, *solid);
	rcFilterLedgeSpans(&quiet, s.height, s.climb, *solid);
	rcFilterWalkableLowHeightSpans(&quiet, s.height, *solid);
	// Layers are far quicker than a watershed, and give as few polygons in a tile of this size.
	const int leastArea = 16;
	return rcBuildCompactHeightfield(&quiet, s.height, s.climb, *solid, *open) && rcErodeWalkableArea(&quiet, s.radius, *open) &&
		rcBuildLayerRegions(&quiet, *open, s.border, leastArea) && rcBuildContours(&quiet, *open, 1.0f, 0, *contours) &&
		rcBuildPolyMesh(&quiet, *contours, MostCorners, mesh) && rcBuildPolyMeshDetail(&quiet, mesh, *open, 10 * s.cell, 3 * s.rise, detail);
}

} // namespace

// The version is the hash of this source, which the build passes in.
API const char *atelier_version() { return ATELIER_SHIM_VERSION; }

// The tile must be freed whatever the result.
API bool atelier_build_tile(const Settings *settings, const float *corners, int count, Tile *tile) {
	rcPolyMesh *mesh = tile->mesh = rcAllocPolyMesh();
	rcPolyMeshDetail *detail = tile->detail = rcAllocPolyMeshDetail();
	if (!Build(*settings, corners, count, *mesh, *detail)) return false;
	*tile = {mesh->verts, mesh->polys, detail->meshes, detail->verts, detail->tris, mesh->nverts, mesh->npolys, detail->nverts, detail->ntris, mesh, detail};
	return true;
}

API void atelier_free_tile(Tile *tile) {
	rcFreePolyMesh(tile->mesh);
	rcFreePolyMeshDetail(tile->detail);
}
