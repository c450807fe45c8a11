pragma No_Body;
