package main

type modelCommands struct{}
