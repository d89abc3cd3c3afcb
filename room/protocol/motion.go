package protocol

import (
	"encoding/binary"
	"encoding/hex"
	"math"
)

const (
	maxPlaceBytes = 48
	maxCoordinate = 1e7
	poseBytes     = 3*8 + 4 + 2
	stampBytes    = idBytes + 3*8
)

// Pose is where a traveler stands. With no Place, the traveler is in the room but not playing.
type Pose struct {
	Place    string
	Position [3]float64
	Yaw      float32
	Grounded bool
	Seated   bool
	// Layers is what scripts play on the traveler. It ends at the first with no weight.
	Layers [MaxLayers]Layer
}

// MaxLayers is the most clips of a traveler that the others see.
const MaxLayers = 7

// Layer is a mesh.ClipLayer as it is sent.
type Layer struct {
	Clip, Mask   int16
	Time, Weight float32
	Loop         bool
}

// The bits of a pose's flags. Above them is the number of its layers.
const (
	groundedBit = 1 << iota
	seatedBit
	layersShift = iota
)

// Playing returns the layers that have weight.
func (p *Pose) Playing() []Layer {
	count := 0
	for count < MaxLayers && p.Layers[count].Weight > 0 {
		count++
	}
	return p.Layers[:count]
}

// Motion is a pose as the relay stamped it.
type Motion struct {
	Pose
	Traveler string
	// Stream changes with each session. Within one, Sequence rises and TimeMs is monotonic.
	Stream, Sequence uint64
	TimeMs           float64
}

var errMotion = Refuse(Invalid, "a motion message is malformed or out of bounds")

// Append writes the pose, which is the whole of a client's binary message.
func (p Pose) Append(data []byte) []byte {
	for _, axis := range p.Position {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(axis))
	}
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(p.Yaw))
	flags := byte(len(p.Playing())) << layersShift
	if p.Grounded {
		flags |= groundedBit
	}
	if p.Seated {
		flags |= seatedBit
	}
	data, _ = binary.Append(append(append(data, flags, byte(len(p.Place))), p.Place...), binary.LittleEndian, p.Playing()) // Layers have a fixed size.
	return data
}

// ParsePose reads a client's binary message.
func ParsePose(data []byte) (Pose, error) {
	pose, rest, ok := cutPose(data)
	if !ok || len(rest) > 0 {
		return Pose{}, errMotion
	}
	return pose, nil
}

func cutPose(data []byte) (pose Pose, rest []byte, ok bool) {
	if len(data) < poseBytes {
		return pose, nil, false
	}
	flags, length := data[poseBytes-2], int(data[poseBytes-1])
	if flags>>layersShift > MaxLayers || length > maxPlaceBytes || len(data) < poseBytes+length {
		return pose, nil, false
	}
	pose.Yaw = math.Float32frombits(binary.LittleEndian.Uint32(data[3*8:]))
	ok = inBounds(float64(pose.Yaw))
	for i := range pose.Position {
		pose.Position[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
		ok = ok && inBounds(pose.Position[i])
	}
	pose.Grounded, pose.Seated, pose.Place = flags&groundedBit != 0, flags&seatedBit != 0, string(data[poseBytes:poseBytes+length])
	rest = data[poseBytes+length:]
	for i := range flags >> layersShift {
		layer := &pose.Layers[i]
		size, err := binary.Decode(rest, binary.LittleEndian, layer)
		if err != nil || rest[size-1] > 1 || layer.Clip < -1 || !(layer.Weight > 0 && layer.Weight <= 1 && layer.Time >= 0 && layer.Time <= math.MaxFloat32) {
			return pose, nil, false
		}
		rest = rest[size:]
	}
	return pose, rest, ok
}

// inBounds is false for NaN too.
func inBounds(value float64) bool { return math.Abs(value) <= maxCoordinate }

// Append writes the motion. The relay's binary message is any number of them in a row.
func (m Motion) Append(data []byte) []byte {
	var id [idBytes]byte
	_, _ = hex.Decode(id[:], []byte(m.Traveler)) // It came from TravelerID.
	data = append(data, id[:]...)
	for _, field := range []uint64{m.Stream, m.Sequence, math.Float64bits(m.TimeMs)} {
		data = binary.LittleEndian.AppendUint64(data, field)
	}
	return m.Pose.Append(data)
}

// ParseMotions appends the motions of the relay's binary message to a list.
func ParseMotions(motions []Motion, data []byte) ([]Motion, error) {
	for len(data) > 0 {
		if len(data) < stampBytes {
			return nil, errMotion
		}
		field := func(i int) uint64 { return binary.LittleEndian.Uint64(data[idBytes+8*i:]) }
		m := Motion{Traveler: hex.EncodeToString(data[:idBytes]), Stream: field(0), Sequence: field(1), TimeMs: math.Float64frombits(field(2))}
		var ok bool
		if m.Pose, data, ok = cutPose(data[stampBytes:]); !ok || !(m.TimeMs >= 0) || math.IsInf(m.TimeMs, 0) {
			return nil, errMotion
		}
		motions = append(motions, m)
	}
	return motions, nil
}
