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
	var grounded byte
	if p.Grounded {
		grounded = 1
	}
	return append(append(data, grounded, byte(len(p.Place))), p.Place...)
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
	grounded, length := data[poseBytes-2], int(data[poseBytes-1])
	if grounded > 1 || length > maxPlaceBytes || len(data) < poseBytes+length {
		return pose, nil, false
	}
	pose.Yaw = math.Float32frombits(binary.LittleEndian.Uint32(data[3*8:]))
	ok = inBounds(float64(pose.Yaw))
	for i := range pose.Position {
		pose.Position[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
		ok = ok && inBounds(pose.Position[i])
	}
	pose.Grounded, pose.Place = grounded == 1, string(data[poseBytes:poseBytes+length])
	return pose, data[poseBytes+length:], ok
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
