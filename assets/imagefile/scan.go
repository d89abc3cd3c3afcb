package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// scanners walk a file whose header is sound to its end, and return its EXIF block if it has one.
var scanners = map[string]func(data []byte) (exif []byte, err error){"png": scanPNG, "jpeg": scanJPEG, "webp": scanWebP, "hdr": scanRadiance}

var errTruncated = errors.New("the file is cut short")

const exifPrefix = "Exif\x00\x00"

func scanPNG(data []byte) (exif []byte, err error) {
	const signature, overhead = 8, 12
	for rest := data[signature:]; len(rest) >= overhead; {
		size := int(binary.BigEndian.Uint32(rest))
		if size > len(rest)-overhead {
			break
		}
		chunk := rest[4 : 8+size]
		if crc32.ChecksumIEEE(chunk) != binary.BigEndian.Uint32(rest[8+size:]) {
			return nil, errors.New("a checksum is wrong")
		}
		switch string(chunk[:4]) {
		case "eXIf":
			exif = chunk[4:]
		case "IEND":
			return exif, nil
		}
		rest = rest[overhead+size:]
	}
	return nil, errTruncated
}

func scanJPEG(data []byte) (exif []byte, err error) {
	const marker, firstRestart, startOfImage, startOfScan, app1 = 0xff, 0xd0, 0xd8, 0xda, 0xe1
	for rest := data; len(rest) >= 4; {
		// Padding, stray bytes and these markers have no length.
		if kind := rest[1]; rest[0] != marker || kind == marker || kind == 0 || kind >= firstRestart && kind <= startOfImage {
			rest = rest[1:]
			continue
		}
		kind, end := rest[1], 2+int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if block, found := bytes.CutPrefix(rest[4:end], []byte(exifPrefix)); kind == app1 && found && exif == nil {
			exif = block
		}
		if rest = rest[end:]; kind == startOfScan {
			if endOfImage := []byte{marker, 0xd9}; bytes.Contains(rest, endOfImage) {
				return exif, nil
			}
			break
		}
	}
	return nil, errTruncated
}

func scanWebP(data []byte) (exif []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	err = errTruncated
	for rest := data[fileHeader:]; len(rest) >= chunkHeader; {
		kind, size := string(rest[:4]), int(binary.LittleEndian.Uint32(rest[4:]))
		if rest = rest[chunkHeader:]; size > len(rest) {
			break
		}
		switch kind {
		case "VP8 ", "VP8L":
			err = nil
		case "ANIM":
			return nil, errors.New("an animated WebP cannot be read")
		case "EXIF":
			exif = bytes.TrimPrefix(rest[:size], []byte(exifPrefix))
		}
		rest = rest[min(size+size%2, len(rest)):]
	}
	return exif, err
}
