<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="harbour" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <tile id="1" type="Mud">
  <properties>
   <property name="effort" type="float" value="4"/>
  </properties>
 </tile>
 <tile id="2" type="Water"/>
</tileset>
