package nativelib

import "golang.org/x/sys/cpu"

// cpuidECX reads the two features that package cpu leaves out.
func cpuidECX(leaf uint32) uint32

func hasExtension(name string) bool {
	switch name {
	case "AVX2":
		return cpu.X86.HasAVX2
	case "BMI1":
		return cpu.X86.HasBMI1
	case "POPCNT":
		return cpu.X86.HasPOPCNT
	case "LZCNT":
		return cpuidECX(0x80000001)&(1<<5) != 0
	case "F16C":
		return cpuidECX(1)&(1<<29) != 0
	}
	return false
}
