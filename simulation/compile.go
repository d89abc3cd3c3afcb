package simulation

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/world"
)

const (
	// compilerVersion names the rules by which objects become entities and solids.
	compilerVersion = "convex-solids.1"
	// farthestSolid is the distance in metres past which float64 is too coarse for contacts.
	farthestSolid = 1e9
)

type compiler struct {
	*stage
	models    Models
	colliders int
	// propPieces gathers what each dynamic body is made of, its children included.
	propPieces map[*entity][]collider.Piece
	entitySum  hash.Hash
	modelSums  map[world.AssetPath]string
	scratch    []byte
}

func compile(content *Content, place *world.Place) *stage {
	c := &compiler{
		stage:  &stage{place: place, byID: map[string]*entity{}, lowest: place.Spawn.Position[1]},
		models: content.models, propPieces: map[*entity][]collider.Piece{},
		entitySum: sha256.New(), modelSums: map[world.AssetPath]string{},
	}
	for o := range place.Objects.Children("") {
		c.add(o, identity, nil, false)
	}
	for _, e := range c.entities {
		c.addBody(e)
		c.addZones(e)
	}
	slices.SortFunc(c.props, func(a, b *entity) int { return strings.Compare(a.id, b.id) })
	c.entitiesHash, c.assetsHash = hex.EncodeToString(c.entitySum.Sum(nil)), hashModels(c.modelSums)
	return c.stage
}

func hashModels(sums map[world.AssetPath]string) string {
	lines := make([]string, 0, len(sums))
	for path, sum := range sums {
		lines = append(lines, string(path)+"\x00"+sum)
	}
	slices.Sort(lines)
	return checkpoint.Hash([]byte(strings.Join(lines, "\n")))
}

func isMachine(o *world.Object) bool { return o.Door != nil || o.Route != nil }
func isProp(o *world.Object) bool    { return o.Body == world.Dynamic }

func hasZone(o *world.Object) bool {
	return o.Door != nil || o.Pickup != nil || o.Gateway != nil || o.Dialogue != nil ||
		slices.ContainsFunc(o.Variants, func(v world.Variant) bool { return v.Dialogue != nil })
}

// add compiles an object and its descendants. Those of a pickup that lies still are as passable as it is.
func (c *compiler) add(o *world.Object, parentMatrix mgl64.Mat4, owner *entity, passable bool) {
	matrix := parentMatrix.Mul4(o.Matrix())
	if isMachine(o) || isProp(o) || hasZone(o) || len(o.Variants) > 0 {
		owner = c.addEntity(o, matrix, owner)
	}
	passable = passable || (o.Pickup != nil && o.Body != world.Dynamic)
	model := c.model(o)
	if collider.Blocks(o) && !passable {
		c.addSolids(o.ID, collider.Pieces(o, matrix, model), owner)
	}
	if owner != nil {
		extend(owner, collider.Extent(o, model), matrix)
	}
	for child := range c.place.Objects.Children(o.ID) {
		c.add(child, matrix, owner, passable)
	}
}

func (c *compiler) model(o *world.Object) *mesh.Model {
	if o.Model == "" || c.models == nil {
		return nil
	}
	// The projection reports a model that fails to load; here it stands as its placeholder.
	model, sum, err := c.models.Model(string(o.Model))
	if c.modelSums[o.Model] = sum; err != nil {
		return nil
	}
	return model
}

func (c *compiler) addEntity(o *world.Object, matrix mgl64.Mat4, parent *entity) *entity {
	e := &entity{id: o.ID, object: o, parent: parent, matrix: matrix, extent: collider.EmptyBox(), offset: identity, before: identity}
	switch {
	case isMachine(o):
		e.carrier, c.machines = e, append(c.machines, e)
	case isProp(o):
		e.carrier, e.body = e, &body{}
	case parent != nil:
		e.carrier = parent.carrier
	}
	c.entities, c.byID[e.id] = append(c.entities, e), e
	return e
}

// extend grows the extent of each entity that an object belongs to.
func extend(owner *entity, box collider.Box, matrix mgl64.Mat4) {
	for e := owner; e != nil && !box.Empty(); e = e.parent {
		if !hasZone(e.object) {
			continue
		}
		if matrix == e.matrix {
			e.extent = e.extent.Union(box)
		} else if inverse := e.matrix.Inv(); inverse != (mgl64.Mat4{}) {
			e.extent = e.extent.Union(box.Under(inverse.Mul4(matrix)))
		}
	}
}

func (c *compiler) addSolids(id string, pieces []collider.Piece, owner *entity) {
	var carrier *entity
	if owner != nil {
		carrier = owner.carrier
	}
	for i, piece := range pieces {
		switch {
		case !withinReach(piece.Box(identity)):
		case carrier != nil && carrier.body != nil:
			c.propPieces[carrier] = append(c.propPieces[carrier], piece)
		default:
			c.file(&fixture{object: id, index: i, piece: piece, owner: owner, carrier: carrier})
		}
	}
}

func withinReach(box collider.Box) bool { return box.Min.Len()+box.Max.Len() < farthestSolid }

// addBody gives a dynamic entity its prism. One with nothing solid in it stays where it was authored.
func (c *compiler) addBody(e *entity) {
	if e.body == nil {
		return
	}
	prism, ok := collider.PrismAround(c.propPieces[e])
	if !ok {
		e.body = nil
		return
	}
	c.file(&fixture{object: e.id, piece: prism.Piece(), owner: e, carrier: e})
	size := prism.Piece().Box(identity).Size()
	*e.body = body{prism: prism, origin: collider.Raised(prism.Outline.Center(), prism.Bottom), width: max(size[0], size[2])}
	c.props = append(c.props, e)
}

func (c *compiler) addZones(e *entity) {
	if e.extent.Empty() {
		e.extent = collider.UnitBox()
	}
	piece := collider.Block(e.extent, e.matrix)
	if !hasZone(e.object) || !withinReach(piece.Box(identity)) {
		return
	}
	c.file(&fixture{object: e.id, zone: true, piece: piece, owner: e, carrier: e.carrier})
	// A door that has moved out of reach is still worked from its doorway.
	if e.object.Door != nil {
		c.file(&fixture{object: e.id, zone: true, piece: piece, owner: e, carrier: e.above()})
	}
}

func (c *compiler) file(added *fixture) {
	added.order, added.box = c.colliders, added.piece.Box(identity)
	c.colliders++
	c.grid.Add(added, added.box)
	c.lowest = min(c.lowest, added.box.Min[1])
	if added.carrier != nil {
		added.carrier.colliders = append(added.carrier.colliders, added)
	}
	c.scratch = append(append(c.scratch[:0], added.object...), 0)
	// Millimetres, so that another build's last bit does not make the place a different one.
	for _, corner := range []mgl64.Vec3{added.box.Min, added.box.Max} {
		for _, metres := range corner {
			c.scratch = binary.AppendVarint(c.scratch, int64(math.Round(metres*1000+0.137)))
		}
	}
	c.entitySum.Write(c.scratch)
}
