<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="vault-tiles" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="vault-tiles.png" width="256" height="144" />
 <tile id="27">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="29" type="walkway">
  <properties>
   <property name="one_way" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="31" type="walkway">
  <properties>
   <property name="one_way" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="22">
  <animation>
   <frame tileid="22" duration="180" />
   <frame tileid="23" duration="180" />
   <frame tileid="24" duration="180" />
   <frame tileid="25" duration="180" />
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="60" />
   <frame tileid="45" duration="60" />
   <frame tileid="46" duration="60" />
   <frame tileid="47" duration="60" />
  </animation>
 </tile>
 <tile id="48">
  <animation>
   <frame tileid="48" duration="90" />
   <frame tileid="49" duration="90" />
   <frame tileid="50" duration="90" />
   <frame tileid="51" duration="90" />
  </animation>
 </tile>
</tileset>