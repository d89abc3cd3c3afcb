package main

type benchFrameCommands struct{}
