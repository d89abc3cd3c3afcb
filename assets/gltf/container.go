package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	glbMagic        = "glTF"
	glbVersion      = 2
	glbHeaderSize   = 12
	chunkHeaderSize = 8
	chunkJSON       = "JSON"
	chunkBinary     = "BIN\x00"
)

var little = binary.LittleEndian

// unpack splits a GLB into its JSON and its binary chunk. Anything else is taken to be JSON alone.
func unpack(data []byte) (text, blob []byte, err error) {
	if !bytes.HasPrefix(data, []byte(glbMagic)) {
		return data, nil, nil
	}
	if len(data) < glbHeaderSize || int(little.Uint32(data[8:])) > len(data) {
		return nil, nil, errors.New("the GLB file is cut short")
	}
	if version := little.Uint32(data[4:]); version != glbVersion {
		return nil, nil, fmt.Errorf("this is GLB version %d; export the model as glTF 2.0", version)
	}
	for rest := data[glbHeaderSize:max(little.Uint32(data[8:]), glbHeaderSize)]; len(rest) >= chunkHeaderSize; {
		size, kind := int(little.Uint32(rest)), string(rest[4:chunkHeaderSize])
		if rest = rest[chunkHeaderSize:]; size > len(rest) {
			return nil, nil, errors.New("the GLB file is cut short inside a chunk")
		}
		switch {
		case kind == chunkJSON && text == nil:
			text = rest[:size]
		case kind == chunkBinary && blob == nil:
			blob = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB file has no JSON chunk")
	}
	// Some exporters pad with zeros where the format asks for spaces.
	return bytes.TrimRight(text, "\x00"), blob, nil
}

func pack(text, blob []byte) []byte {
	glb := little.AppendUint32([]byte(glbMagic), glbVersion)
	glb = appendChunk(little.AppendUint32(glb, 0), chunkJSON, padded(text, ' '))
	if len(blob) > 0 {
		glb = appendChunk(glb, chunkBinary, padded(blob, 0))
	}
	little.PutUint32(glb[8:], uint32(len(glb)))
	return glb
}

func appendChunk(glb []byte, kind string, content []byte) []byte {
	return append(append(little.AppendUint32(glb, uint32(len(content))), kind...), content...)
}

func padded(data []byte, filler byte) []byte {
	return append(data, bytes.Repeat([]byte{filler}, -len(data)&3)...)
}
