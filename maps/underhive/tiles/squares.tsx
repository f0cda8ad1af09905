<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="squares" tilewidth="48" tileheight="48" tilecount="2" columns="2">
 <image source="squares.png" width="96" height="48"/>
 <tile id="0" type="floor"/>
 <tile id="1" type="wall"/>
</tileset>
