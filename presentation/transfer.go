package presentation

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/atelier/atelier/assets/mesh"
)

// A transfer is one message in an envelope: a tag that names the envelope's format, then the channel's
// epoch, the delivery's number and the message's length. None of these says anything about the scene.
const (
	envelopeTag    = "ATX1"
	envelopeLength = len(envelopeTag) + 3*8
)

// MaxTransfer returns the length that no transfer of a scene within the limits can pass. It counts
// every string at its longest, so real transfers are far smaller.
func MaxTransfer(limits Limits) int {
	const (
		name, text = maxNameBytes + 2, maxTextBytes + 2
		matrix     = 12 * 8
		fixed      = 256
		object     = fixed + 10*name + 6*text + maxParameters*(name+25) + 4*mesh.MaxTargets
		terrain    = maxTerrainRows * (2*(maxCells+1) + 8)
	)
	catalog := maxRecipes*(2*name+maxRecipeBytes+3) + maxImages*(name+2*text)
	rest := envelopeLength + MaxActors*(fixed+3*name) + 4*(fixed+name) + maxObjects*name
	return (limits.Instances+limits.Lights)*object + limits.SkinMatrices*matrix + terrain + catalog + MaxBuiltBytes + rest
}

// typicalTransfer is room for a baseline of a full scene of ordinary objects, up to 16 MiB. The buffer grows for more.
func typicalTransfer(limits Limits) int { return min(256*limits.Instances, 1<<24) + 1<<16 }

func appendTransfer(buffer []byte, epoch, delivery uint64, message *Message) ([]byte, error) {
	buffer = append(buffer, envelopeTag...)
	for _, field := range []uint64{epoch, delivery, 0} {
		buffer = binary.LittleEndian.AppendUint64(buffer, field)
	}
	buffer, err := message.AppendBinary(buffer)
	binary.LittleEndian.PutUint64(buffer[envelopeLength-8:], uint64(len(buffer)-envelopeLength))
	return buffer, err
}

// Ack answers one transfer, and frees the channel for the next.
type Ack struct {
	Epoch    uint64 `json:"epoch,string"`
	Delivery uint64 `json:"delivery,string"`
	// Baseline asks for the whole scene.
	Baseline bool `json:"baseline"`
}

// Reader is the receiving end of one [Channel]. A new channel gets a new reader, over the same receiver
// if the last scene should stay drawable meanwhile.
type Reader struct {
	epoch, delivered uint64
	receiver         *Receiver
}

// NewReader returns a reader for the channel with that epoch.
func NewReader(epoch uint64, receiver *Receiver) *Reader {
	return &Reader{epoch: epoch, receiver: receiver}
}

// Read hands a transfer's message to the receiver. Send the Ack back even with an error: for a bad
// message it asks for a baseline, and for a transfer of another channel, or a repeated one, it is harmless.
func (r *Reader) Read(transfer []byte) (Ack, error) {
	ack, payload, err := r.open(transfer)
	if err != nil {
		return ack, err
	}
	var message Message
	if err = message.UnmarshalBinary(payload); err == nil {
		_, err = r.receiver.Receive(&message)
	}
	ack.Baseline = err != nil || r.receiver.parked
	return ack, err
}

// Drop acknowledges a transfer without applying it, as though its message were lost. It is for fault drills.
func (r *Reader) Drop(transfer []byte) (Ack, error) {
	ack, _, err := r.open(transfer)
	return ack, err
}

func (r *Reader) open(transfer []byte) (Ack, []byte, error) {
	if len(transfer) < envelopeLength {
		return Ack{}, nil, errors.New("a transfer is shorter than its envelope")
	}
	if tag := string(transfer[:len(envelopeTag)]); tag != envelopeTag {
		return Ack{}, nil, fmt.Errorf("the transfer envelope %q is unknown; this build reads %q", tag, envelopeTag)
	}
	field := func(i int) uint64 { return binary.LittleEndian.Uint64(transfer[len(envelopeTag)+8*i:]) }
	ack, length, payload := Ack{Epoch: field(0), Delivery: field(1)}, field(2), transfer[envelopeLength:]
	switch {
	case ack.Epoch != r.epoch:
		return Ack{}, nil, fmt.Errorf("a transfer of epoch %d reached the reader of epoch %d", ack.Epoch, r.epoch)
	case ack.Delivery <= r.delivered:
		return Ack{}, nil, fmt.Errorf("delivery %d came after delivery %d", ack.Delivery, r.delivered)
	}
	r.delivered = ack.Delivery
	if length > uint64(len(payload)) || length > uint64(MaxTransfer(ExtendedLimits)) {
		ack.Baseline = true
		return ack, nil, fmt.Errorf("a transfer claims %d bytes and holds %d", length, len(payload))
	}
	return ack, payload[:length], nil
}
