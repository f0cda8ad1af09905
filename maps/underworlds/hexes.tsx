<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="hexes" tilewidth="56" tileheight="64" tilecount="4" columns="4">
 <image source="hexes.png" width="224" height="64"/>
 <tile id="0" type="open"/>
 <tile id="1" type="starting"/>
 <tile id="2" type="blocked"/>
 <tile id="3" type="lethal"/>
</tileset>
